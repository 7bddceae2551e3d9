models:
  - name: fct_folded_indicators
    description: >
      One row per site, year, indicator, subject and detail, with the sum of the hours that
      `fct_indicators` no longer keeps. A year's figure is this plus its hours there.
    data_tests:
      - unique_key:
          name: fct_folded_indicators_key
          arguments: {columns: [site, year_start, indicator, subject, detail]}
    columns:
      - name: site
        data_type: varchar
        description: '{{ doc("usage_site") }}'
        constraints: [{type: not_null}]
      - name: feed
        data_type: varchar
        description: '{{ doc("usage_feed") }}'
        constraints: [{type: not_null}]
      - name: year_start
        data_type: date
        description: First day of the local year.
        constraints: [{type: not_null}]
      - name: indicator
        data_type: varchar
        description: '{{ doc("usage_indicator") }}'
        constraints: [{type: not_null}]
      - name: subject
        data_type: varchar
        description: '{{ doc("usage_subject") }}'
        constraints: [{type: not_null}]
      - name: detail
        data_type: varchar
        description: '{{ doc("usage_detail") }}'
        constraints: [{type: not_null}]
      - name: first_hour_at
        data_type: timestamp
        description: "Start of the first hour in the sum, in UTC."
        constraints: [{type: not_null}]
      - name: last_hour_at
        data_type: timestamp
        description: "Start of the last hour in the sum, in UTC."
        constraints: [{type: not_null}]
      - name: value
        data_type: bigint
        description: The sum, in the indicator's unit.
        constraints: [{type: not_null}]

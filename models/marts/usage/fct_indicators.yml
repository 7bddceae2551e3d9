models:
  - name: fct_indicators
    description: >
      One row per site, local clock hour, indicator, subject and detail in which something
      happened. Values add up across hours and sites. Hours are kept from a year before the
      seventh-latest date with data; earlier ones are in `fct_folded_indicators`.
    data_tests:
      - unique_key:
          name: fct_indicators_key
          arguments: {columns: [site, hour_started_at, indicator, subject, detail]}
      - holds:
          name: fct_indicators_rules
          arguments:
            rules:
              an_hour_has_sixty_minutes: indicator not in ('usage_minutes', 'package_usage_minutes', 'uptime_minutes') or value between 1 and 60
    columns:
      - name: site
        data_type: varchar
        description: '{{ doc("usage_site") }}'
        constraints: [{type: not_null}]
      - name: feed
        data_type: varchar
        description: '{{ doc("usage_feed") }}'
        constraints: [{type: not_null}]
      - name: hour_started_at
        data_type: timestamp
        description: "Start of the local clock hour, in UTC."
        constraints: [{type: not_null}]
      - name: local_date
        data_type: date
        description: The date on that site's clock.
        constraints: [{type: not_null}]
      - name: year
        data_type: smallint
        description: Local year.
        constraints: [{type: not_null}]
      - name: month
        data_type: smallint
        description: "Local month, 1 to 12."
        constraints: [{type: not_null}]
      - name: day
        data_type: smallint
        description: Local day of the month.
        constraints: [{type: not_null}]
      - name: day_of_week
        data_type: smallint
        description: Local day of the week; 1 is Sunday.
        constraints: [{type: not_null}]
      - name: hour
        data_type: smallint
        description: "Local hour, 0 to 23. An hour that the clock repeats has two starts."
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
      - name: value
        data_type: bigint
        description: The amount in that hour, in the indicator's unit.
        constraints: [{type: not_null}]

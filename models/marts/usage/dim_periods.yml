models:
  - name: dim_periods
    description: >
      One row per site, feed, horizon and kept period: 7 days, 4 weeks and 12 months back from
      the feed's latest hour, with or without data but not before its first, and every year with
      data.
    data_tests:
      - unique_key:
          name: dim_periods_key
          arguments: {columns: [site, feed, horizon, period_start]}
    columns:
      - name: site
        data_type: varchar
        description: '{{ doc("usage_site_or_all") }}'
        constraints: [{type: not_null}]
      - name: feed
        data_type: varchar
        description: '{{ doc("usage_feed") }}'
        constraints: [{type: not_null}]
      - name: horizon
        data_type: varchar
        description: '{{ doc("usage_horizon") }}'
        constraints: [{type: not_null}]
      - name: period_start
        data_type: date
        description: '{{ doc("usage_period_start") }}'
        constraints: [{type: not_null}]
      - name: period_end
        data_type: date
        description: First local date after the period.
        constraints: [{type: not_null}]
      - name: period_label
        data_type: varchar
        description: '{{ doc("usage_period_label") }}'
        constraints: [{type: not_null}]
      - name: is_pending
        data_type: boolean
        description: '{{ doc("usage_is_pending") }}'
        constraints: [{type: not_null}]

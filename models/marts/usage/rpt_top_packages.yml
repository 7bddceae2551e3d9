models:
  - name: rpt_top_packages
    description: >
      One row per site, period and package among those with the most home visits.
    config:
      meta:
        aggregate:
          columns: [site, horizon, period_start, period_label, is_pending, rank, package, home_visits]
          row_filter: site != '(all sites)'
          group_size: home_visits
    data_tests:
      - unique_key:
          name: rpt_top_packages_key
          arguments: {columns: [site, horizon, period_start, rank]}
    columns:
      - name: site
        data_type: varchar
        description: '{{ doc("usage_site_or_all") }}'
      - name: horizon
        data_type: varchar
        description: '{{ doc("usage_horizon") }}'
      - name: period_start
        data_type: date
        description: '{{ doc("usage_period_start") }}'
      - name: period_label
        data_type: varchar
        description: '{{ doc("usage_period_label") }}'
      - name: is_pending
        data_type: boolean
        description: '{{ doc("usage_is_pending") }}'
      - name: rank
        data_type: integer
        description: '{{ doc("usage_rank") }}'
      - name: package
        data_type: varchar
        description: The package's title.
      - name: home_visits
        data_type: bigint
        description: Visits to its home address.

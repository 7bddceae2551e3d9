models:
  - name: rpt_top_pages
    description: >
      One row per site, period, package and page among that package's most visited.
    data_tests:
      - unique_key:
          name: rpt_top_pages_key
          arguments: {columns: [site, horizon, period_start, package, rank]}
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
      - name: package
        data_type: varchar
        description: The package's title.
      - name: rank
        data_type: integer
        description: '{{ doc("usage_rank") }}'
      - name: page
        data_type: varchar
        description: Decoded path within the package; empty for its root.
      - name: visits
        data_type: bigint
        description: How often it was opened.

models:
  - name: rpt_busiest_buildings
    description: >
      One row per site, period and building among those with the most Wi-Fi time.
    data_tests:
      - unique_key:
          name: rpt_busiest_buildings_key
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
      - name: building_key
        data_type: varchar
        description: The building; null for access points that have none.
      - name: connected_hours
        data_type: double
        description: "Hours of connection, summed over devices."

models:
  - name: rpt_usage
    description: >
      One row per site and kept period of the web logs, with zeros where nothing happened.
    config:
      meta:
        aggregate:
          columns: [site, horizon, period_start, period_label, is_pending, pages_opened,
            package_home_visits, usage_minutes, shared_files_created, shared_files_deleted]
          row_filter: site != '(all sites)'
          group_size: pages_opened
          counts: [package_home_visits, shared_files_created, shared_files_deleted]
    data_tests:
      - unique_key:
          name: rpt_usage_key
          arguments: {columns: [site, horizon, period_start]}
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
      - name: requests
        data_type: bigint
        description: Requests of any kind.
      - name: pages_opened
        data_type: bigint
        description: Pages opened in packages.
      - name: package_home_visits
        data_type: bigint
        description: Visits to packages' home addresses.
      - name: usage_minutes
        data_type: bigint
        description: "Minutes in which any package was used, in slots of ten."
      - name: shared_files_created
        data_type: bigint
        description: Files added to the file-sharing apps.
      - name: shared_files_deleted
        data_type: bigint
        description: Files removed from them.

models:
  - name: rpt_uptime
    description: >
      One row per site and kept period of nmon, summed over the site's machines, with zeros
      where none was recorded.
    config:
      meta:
        aggregate:
          columns: [site, horizon, period_start, period_label, is_pending, uptime_minutes,
            mean_cpu_busy_percent, mean_memory_used_percent, network_read_kb, network_written_kb,
            disk_read_kb, disk_written_kb]
          row_filter: site != '(all sites)'
    data_tests:
      - unique_key:
          name: rpt_uptime_key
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
      - name: uptime_minutes
        data_type: bigint
        description: Minutes in which a machine was seen running.
      - name: mean_cpu_busy_percent
        data_type: double
        description: "Mean of user and system time, in percent."
      - name: mean_memory_used_percent
        data_type: double
        description: "Mean share of memory that is neither free nor cache, in percent."
      - name: network_read_kb
        data_type: bigint
        description: "KB received, loopback aside."
      - name: network_written_kb
        data_type: bigint
        description: "KB sent, loopback aside."
      - name: disk_read_kb
        data_type: bigint
        description: KB read from whole disks.
      - name: disk_written_kb
        data_type: bigint
        description: KB written to whole disks.

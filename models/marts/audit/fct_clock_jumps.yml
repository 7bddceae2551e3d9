models:
  - name: fct_clock_jumps
    description: >
      One row per gap of more than 28 days between the times in one web log or nmon recording.
      The machine's clock jumped, forward or back, or it was off that long.
    data_tests:
      - unique_key:
          name: fct_clock_jumps_key
          arguments: {columns: [file_key, earlier_at]}
    columns:
      - name: file_key
        data_type: varchar
        description: "The file, in `fct_files`."
        constraints: [{type: not_null}]
      - name: site
        data_type: varchar
        description: '{{ doc("usage_site") }}'
        constraints: [{type: not_null}]
      - name: feed
        data_type: varchar
        description: "`web` or `nmon`."
        constraints: [{type: not_null}]
      - name: earlier_at
        data_type: timestamp
        description: "The time on the earlier side of the gap, in UTC."
        constraints: [{type: not_null}]
      - name: later_at
        data_type: timestamp
        description: "The time on its later side, in UTC."
        constraints: [{type: not_null}]

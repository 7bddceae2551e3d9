models:
  - name: fct_sessions
    description: >
      One row per user, device and start time. Of a session's lines the latest pull wins; then
      closed before open, not overlong, the later end, the stronger signal, and the smaller
      access point name, path, SSID and protocol.
    data_tests:
      - unique_key:
          name: fct_sessions_key
          arguments: {columns: [user_key, device_key, started_at]}
      - holds:
          name: fct_sessions_rules
          arguments:
            rules:
              ends_after_its_start: ended_at >= started_at
              clock_faults_have_no_length: not has_clock_fault or duration_seconds = 0
      - no_orphans:
          name: fct_sessions_have_no_orphans
          arguments:
            keys:
              - {column: user_key, to: "ref('dim_users')"}
              - {column: device_key, to: "ref('dim_devices')"}
              - {column: access_point_key, to: "ref('dim_access_points')"}
              - {column: ssid_key, to: "ref('dim_ssids')"}
              - {column: protocol_key, to: "ref('dim_protocols')"}
              - {column: local_date, to: "ref('dim_days')", field: day}
    columns:
      - name: user_key
        data_type: bigint
        description: '{{ doc("user_key") }}'
        constraints: [{type: not_null}]
      - name: device_key
        data_type: bigint
        description: '{{ doc("device_key") }}'
        constraints: [{type: not_null}]
      - name: access_point_key
        data_type: bigint
        description: '{{ doc("access_point_key") }}'
        constraints: [{type: not_null}]
      - name: ssid_key
        data_type: bigint
        description: "The network, in `dim_ssids`."
        constraints: [{type: not_null}]
      - name: protocol_key
        data_type: bigint
        description: "The protocol, in `dim_protocols`."
        constraints: [{type: not_null}]
      - name: started_at
        data_type: timestamp
        description: "Start, in UTC."
        constraints: [{type: not_null}]
      - name: ended_at
        data_type: timestamp
        description: "End, in UTC; never before the start."
        constraints: [{type: not_null}]
      - name: duration_seconds
        data_type: double
        description: Length in seconds.
        constraints: [{type: not_null}]
      - name: local_date
        data_type: date
        description: '{{ doc("local_date") }}'
        constraints: [{type: not_null}]
      - name: is_open
        data_type: boolean
        description: '{{ doc("is_open") }}'
        constraints: [{type: not_null}]
      - name: rssi_dbm
        data_type: smallint
        description: "Signal strength of the winning line, in dBm."
      - name: is_overlong
        data_type: boolean
        description: '{{ doc("is_overlong") }}'
        constraints: [{type: not_null}]
      - name: has_clock_fault
        data_type: boolean
        description: '{{ doc("has_clock_fault") }}'
        constraints: [{type: not_null}]
      - name: has_access_point_conflict
        data_type: boolean
        description: '{{ doc("has_access_point_conflict") }}'
        constraints: [{type: not_null}]

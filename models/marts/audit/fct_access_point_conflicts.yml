models:
  - name: fct_access_point_conflicts
    description: >
      One row per session and access point that its lines named but that did not win.
    data_tests:
      - unique_key:
          name: fct_access_point_conflicts_key
          arguments: {columns: [user_key, device_key, started_at, losing_access_point_key]}
    columns:
      - name: user_key
        data_type: bigint
        description: '{{ doc("user_key") }}'
        constraints: [{type: not_null}]
      - name: device_key
        data_type: bigint
        description: '{{ doc("device_key") }}'
        constraints: [{type: not_null}]
      - name: started_at
        data_type: timestamp
        description: "Start of the session, in UTC."
        constraints: [{type: not_null}]
      - name: local_date
        data_type: date
        description: '{{ doc("local_date") }}'
        constraints: [{type: not_null}]
      - name: losing_access_point_key
        data_type: bigint
        description: "The access point that lost, in `dim_access_points`."
        constraints: [{type: not_null}]
      - name: winning_access_point_key
        data_type: bigint
        description: The access point that `fct_sessions` has.
        constraints: [{type: not_null}]
      - name: last_pulled_at
        data_type: timestamp
        description: "The last pull that named the loser, in UTC."

models:
  - name: fct_stays
    description: >
      One row per unbroken time that a person spent at one access point. It follows one device a
      day, cuts each session where the next starts, and joins sessions of one date that are less
      than `stay_gap_minutes` apart. A person's stays never overlap.
    data_tests:
      - unique_key:
          name: fct_stays_key
          arguments: {columns: [person_key, started_at]}
      - no_orphans:
          name: fct_stays_have_no_orphans
          arguments:
            keys:
              - {column: person_key, to: "ref('dim_people')"}
              - {column: access_point_key, to: "ref('dim_access_points')"}
    columns:
      - name: person_key
        data_type: bigint
        description: '{{ doc("person_key") }}'
        constraints: [{type: not_null}]
      - name: device_key
        data_type: bigint
        description: "The device that was followed, in `dim_devices`."
        constraints: [{type: not_null}]
      - name: access_point_key
        data_type: bigint
        description: '{{ doc("access_point_key") }}'
        constraints: [{type: not_null}]
      - name: started_at
        data_type: timestamp
        description: "Start, in UTC."
        constraints: [{type: not_null}]
      - name: ended_at
        data_type: timestamp
        description: "End, in UTC."
        constraints: [{type: not_null}]
      - name: duration_seconds
        data_type: double
        description: Length in seconds.
        constraints: [{type: not_null}]
      - name: local_date
        data_type: date
        description: '{{ doc("local_date") }}'
        constraints: [{type: not_null}]
      - name: session_count
        data_type: bigint
        description: Sessions joined into the stay.
        constraints: [{type: not_null}]

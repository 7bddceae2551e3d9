models:
  - name: fct_contacts
    description: >
      One row per overlap of two people's stays at one access point for more than
      `contact_minutes`. Each is stored once, so look for a person in both key columns. A shared
      access point shows that two devices were near it, not that two people met.
    data_tests:
      - unique_key:
          name: fct_contacts_key
          arguments: {columns: [person_key_1, person_key_2, started_at]}
      - holds:
          name: fct_contacts_rules
          arguments:
            rules:
              two_people_in_key_order: person_key_1 < person_key_2
              has_a_length: ended_at > started_at
    columns:
      - name: person_key_1
        data_type: bigint
        description: "The person with the smaller key, in `dim_people`."
        constraints: [{type: not_null}]
      - name: person_key_2
        data_type: bigint
        description: "The person with the larger key, in `dim_people`."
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

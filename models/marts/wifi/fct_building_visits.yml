models:
  - name: fct_building_visits
    description: >
      One row per visit of a person to a building: their stays there that start on one date and
      are less than `visit_gap_minutes` apart. Stays at unresolved access points are left out.
    data_tests:
      - unique_key:
          name: fct_building_visits_key
          arguments: {columns: [person_key, started_at]}
    columns:
      - name: person_key
        data_type: bigint
        description: '{{ doc("person_key") }}'
        constraints: [{type: not_null}]
      - name: building_key
        data_type: varchar
        description: "The building, in `dim_buildings`."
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
      - name: stay_count
        data_type: bigint
        description: Stays joined into the visit.
        constraints: [{type: not_null}]
      - name: is_continuation
        data_type: boolean
        description: Whether it carries on a visit of the day before. Leave these out when counting arrivals.
        constraints: [{type: not_null}]
      - name: origin_building_key
        data_type: varchar
        description: The other building that the person left at most `max_transit_minutes` before; otherwise null.
      - name: transit_seconds
        data_type: double
        description: Seconds since leaving that building.

models:
  - name: fct_occupancy
    description: >
      One row per place and 15 minutes, for each access point, floor, building and the site,
      from the place's first session to the end of the log. Counts are null where the log has a
      gap, and zero where nobody was connected.
    config:
      meta:
        # One level only, as a withheld count would be its parent's less its neighbours'.
        aggregate:
          columns: [level, place, building_key, slot_started_at, local_slot_start, local_date, people_count]
          row_filter: level = 'building'
          group_size: people_count
    data_tests:
      - unique_key:
          name: fct_occupancy_key
          arguments: {columns: [place_key, slot_started_at]}
    columns:
      - name: level
        data_type: varchar
        description: '{{ doc("occupancy_level") }}'
        constraints: [{type: not_null}]
      - name: place
        data_type: varchar
        description: "Name of the access point, or the floor or building key. Access points with no known place make up `unresolved`."
        constraints: [{type: not_null}]
      - name: place_key
        data_type: bigint
        description: "Key of the place, unique across levels."
        constraints: [{type: not_null}]
      - name: building_key
        data_type: varchar
        description: "The building, in `dim_buildings`; null for the site and for unresolved places."
      - name: floor_key
        data_type: varchar
        description: "The floor, at the floor and access point levels."
      - name: access_point_key
        data_type: bigint
        description: "The access point, in `dim_access_points`, at that level only."
      - name: slot_started_at
        data_type: timestamp
        description: "Start of the 15 minutes, in UTC."
        constraints: [{type: not_null}]
      - name: local_slot_start
        data_type: timestamp
        description: The same by the site's clock.
        constraints: [{type: not_null}]
      - name: local_date
        data_type: date
        description: "The slot's date in the site's time zone, in `dim_days`."
        constraints: [{type: not_null}]
      - name: is_covered
        data_type: boolean
        description: Whether the log covers the slot.
        constraints: [{type: not_null}]
      - name: people_count
        data_type: integer
        description: Distinct people with a stay there during the slot; null if it is not covered.
      - name: device_count
        data_type: integer
        description: "Distinct devices connected there, overlong sessions aside; null if it is not covered. An upper bound, as phones change addresses."
      - name: people_at_least
        data_type: integer
        description: "People known to be there. In a gap, sessions that span it give this lower bound."
        constraints: [{type: not_null}]
      - name: devices_at_least
        data_type: integer
        description: The same for devices.
        constraints: [{type: not_null}]

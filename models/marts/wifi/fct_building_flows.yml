models:
  - name: fct_building_flows
    description: >
      One row per origin building, destination building and local hour of arrival in which
      somebody made that move.
    config:
      meta:
        aggregate:
          columns: [origin_building_key, destination_building_key, hour_started_at, local_date,
            local_hour, move_count, people_count, transit_seconds]
          group_size: people_count
    data_tests:
      - unique_key:
          name: fct_building_flows_key
          arguments: {columns: [origin_building_key, destination_building_key, hour_started_at]}
      - no_orphans:
          name: fct_building_flows_have_no_orphans
          arguments:
            keys:
              - {column: origin_building_key, to: "ref('dim_buildings')", field: building_key}
              - {column: destination_building_key, to: "ref('dim_buildings')", field: building_key}
    columns:
      - name: origin_building_key
        data_type: varchar
        description: "The building left, in `dim_buildings`."
        constraints: [{type: not_null}]
      - name: destination_building_key
        data_type: varchar
        description: "The building reached, in `dim_buildings`."
        constraints: [{type: not_null}]
      - name: hour_started_at
        data_type: timestamp
        description: UTC start of the local hour of arrival.
        constraints: [{type: not_null}]
      - name: local_date
        data_type: date
        description: "The date of arrival, in the site's time zone."
        constraints: [{type: not_null}]
      - name: local_hour
        data_type: integer
        description: "The hour of arrival by the site's clock, from 0 to 23."
        constraints: [{type: not_null}]
      - name: move_count
        data_type: bigint
        description: Moves made.
        constraints: [{type: not_null}]
      - name: people_count
        data_type: bigint
        description: Distinct people who made them.
        constraints: [{type: not_null}]
      - name: transit_seconds
        data_type: double
        description: "Seconds between the buildings, summed. Divide by `move_count` for the mean."
        constraints: [{type: not_null}]

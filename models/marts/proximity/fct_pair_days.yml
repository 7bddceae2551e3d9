models:
  - name: fct_pair_days
    description: >
      One row per local date and pair of nodes that met on it, wherever they met.
    data_tests:
      - unique_key:
          name: fct_pair_days_key
          arguments: {columns: [local_date, node_1, node_2]}
    columns:
      - name: local_date
        data_type: date
        description: "The date, in the site's time zone."
        constraints: [{type: not_null}]
      - name: node_1
        data_type: varchar
        description: The node whose IMEI is the smaller.
        constraints: [{type: not_null}]
      - name: node_2
        data_type: varchar
        description: The other node.
        constraints: [{type: not_null}]
      - name: meeting_count
        data_type: bigint
        description: "Meetings on this date, including one that began the day before."
        constraints: [{type: not_null}]
      - name: continuation_count
        data_type: bigint
        description: How many of those began the day before. Subtract them when adding up dates.
        constraints: [{type: not_null}]
      - name: sighting_count
        data_type: bigint
        description: Distinct sightings in those meetings.
        constraints: [{type: not_null}]
      - name: duration_minutes
        data_type: bigint
        description: Total of the meetings' whole minutes.
        constraints: [{type: not_null}]
      - name: duration_seconds
        data_type: double
        description: Total length in seconds.
        constraints: [{type: not_null}]
      - name: public_seconds
        data_type: double
        description: Seconds in public places.
        constraints: [{type: not_null}]
      - name: class_seconds
        data_type: double
        description: Seconds in classrooms.
        constraints: [{type: not_null}]
      - name: path_seconds
        data_type: double
        description: Seconds on paths.
        constraints: [{type: not_null}]
      - name: outside_class_hours_seconds
        data_type: double
        description: "Seconds outside class hours, which weekends and public holidays are whole."
        constraints: [{type: not_null}]

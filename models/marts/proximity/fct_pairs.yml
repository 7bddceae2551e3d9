models:
  - name: fct_pairs
    description: >
      One row per pair of nodes that ever met, over the whole study. Shares are of
      `duration_seconds`, and null where that is 0.
    data_tests:
      - unique_key:
          name: fct_pairs_key
          arguments: {columns: [node_1, node_2]}
    columns:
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
        description: Meetings. One that crosses midnight counts once.
        constraints: [{type: not_null}]
      - name: sighting_count
        data_type: bigint
        description: Distinct sightings in those meetings.
        constraints: [{type: not_null}]
      - name: duration_seconds
        data_type: double
        description: Total length in seconds.
        constraints: [{type: not_null}]
      - name: days_met
        data_type: bigint
        description: Local dates on which they were together.
        constraints: [{type: not_null}]
      - name: first_date
        data_type: date
        description: The first of those dates.
        constraints: [{type: not_null}]
      - name: last_date
        data_type: date
        description: The last of those dates.
        constraints: [{type: not_null}]
      - name: public_share
        data_type: double
        description: "Share of their time in public places, from 0 to 1."
      - name: class_share
        data_type: double
        description: "Share of their time in classrooms, from 0 to 1."
      - name: path_share
        data_type: double
        description: "Share of their time on paths, from 0 to 1. What the three leave had no location."
      - name: outside_class_hours_share
        data_type: double
        description: "Share of their time outside class hours, from 0 to 1."
      - name: weight
        data_type: double
        description: "ln(1 + sightings), by which the measures in `fct_nodes` weigh the pair."
        constraints: [{type: not_null}]

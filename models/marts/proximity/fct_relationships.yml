models:
  - name: fct_relationships
    description: >
      One row per local date, type of relationship and pair of nodes. A pair may have several
      types. The table macro `proximity.relationships()` gives the same rows for other
      thresholds.
    data_tests:
      - unique_key:
          name: fct_relationships_key
          arguments: {columns: [local_date, edge_code, node_1, node_2]}
    columns:
      - name: local_date
        data_type: date
        description: "The date, in the site's time zone."
        constraints: [{type: not_null}]
      - name: edge_code
        data_type: varchar
        description: "The type, in `dim_relationship_types`."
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
        description: Meetings that the type's location and duration tests picked.
        constraints: [{type: not_null}]
      - name: weight
        data_type: bigint
        description: Total whole minutes of those meetings.
        constraints: [{type: not_null}]

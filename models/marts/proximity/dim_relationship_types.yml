models:
  - name: dim_relationship_types
    description: >
      One row per type of relationship in relationship_types.csv.
    data_tests:
      - unique_key:
          name: dim_relationship_types_key
          arguments: {columns: [edge_code]}
    columns:
      - name: edge_code
        data_type: varchar
        description: Short name.
        constraints: [{type: not_null}]
      - name: name
        data_type: varchar
        description: Full name.
      - name: in_public
        data_type: boolean
        description: Whether meetings in public places count.
        constraints: [{type: not_null}]
      - name: in_class
        data_type: boolean
        description: Whether meetings in classrooms count.
        constraints: [{type: not_null}]
      - name: in_path
        data_type: boolean
        description: Whether meetings on paths count.
        constraints: [{type: not_null}]
      - name: duration_test
        data_type: varchar
        description: How a meeting's whole minutes must compare with `minutes`.
        constraints: [{type: not_null}]
      - name: minutes
        data_type: double
        description: "Threshold of the duration test, in minutes."
        constraints: [{type: not_null}]
      - name: count_test
        data_type: varchar
        description: How the number of picked meetings on a date must compare with `meetings`.
        constraints: [{type: not_null}]
      - name: meetings
        data_type: integer
        description: Threshold of the count test.
        constraints: [{type: not_null}]

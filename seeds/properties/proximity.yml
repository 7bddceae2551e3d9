seeds:
  - name: place_types
    description: What kind of place each access point of the Wi-Fi scans is in, one row each. Unlisted ones are `path`.
    config:
      database: internal
      meta: {describes_site: true, seed_key: [access_point_id]}
    columns:
      - {name: access_point_id, data_type: varchar, description: The access point as the scans write it.}
      - name: location
        data_type: varchar
        description: The kind of place.
        config: {meta: {required: true, accepted_values: [public, class, path]}}

  - name: participants
    description: The study's devices, one row each. Any further column becomes an attribute of the node.
    config:
      database: internal
      meta: {describes_site: true, seed_key: [imei], other_columns_as: attributes}
    columns:
      - name: imei
        data_type: varchar
        description: The device as the sightings write it.
        config: {meta: {identifies: device}}
      - name: label
        data_type: varchar
        description: The name of its node, which overrules the registries. Optional.
        config: {meta: {identifies: participant}}
      - {name: attributes, data_type: varchar, description: "The file's other columns, as a JSON object."}

  - name: relationship_types
    description: >
      The types of relationship, one row each. Location and duration pick a pair's meetings of one date,
      and the count test then applies to those.
    config:
      database: internal
      meta: {seed_key: [edge_code]}
    columns:
      - name: edge_code
        data_type: varchar
        description: Short name in exports and in the parameters of `proximity.relationships()`.
        config: {meta: {pattern: "[a-z][a-z0-9_]*"}}
      - {name: name, data_type: varchar, description: Full name.}
      - name: in_public
        data_type: boolean
        description: Whether meetings in public places count.
        config: {meta: {required: true}}
      - name: in_class
        data_type: boolean
        description: Whether meetings in classrooms count.
        config: {meta: {required: true}}
      - name: in_path
        data_type: boolean
        description: Whether meetings on paths count.
        config: {meta: {required: true}}
      - name: duration_test
        data_type: varchar
        description: How a meeting's whole minutes must compare with `minutes`.
        config: {meta: {required: true, accepted_values: [">", ">=", "<", "<="]}}
      - name: minutes
        data_type: double
        description: Threshold of the duration test.
        config: {meta: {required: true}}
      - name: count_test
        data_type: varchar
        description: How the number of picked meetings must compare with `meetings`.
        config: {meta: {required: true, accepted_values: [">", ">=", "<", "<="]}}
      - name: meetings
        data_type: integer
        description: Threshold of the count test.
        config: {meta: {required: true}}

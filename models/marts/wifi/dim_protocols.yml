models:
  - name: dim_protocols
    description: >
      One row per protocol that the log or protocol.csv has.
    data_tests:
      - unique_key:
          name: dim_protocols_key
          arguments: {columns: [protocol_key]}
    columns:
      - name: protocol_key
        data_type: bigint
        description: "Key, derived from the name."
        constraints: [{type: not_null}]
      - name: name
        data_type: varchar
        description: The protocol; null for lines that have none.
      - name: frequency
        data_type: double
        description: Radio frequency in GHz.
      - name: is_listed
        data_type: boolean
        description: Whether protocol.csv has a row for it.
        constraints: [{type: not_null}]
      - name: is_seen
        data_type: boolean
        description: Whether the log names it.
        constraints: [{type: not_null}]

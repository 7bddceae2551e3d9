models:
  - name: dim_phone_addresses
    description: >
      One row per hashed Bluetooth address that names a participant. Only these give meetings.
    data_tests:
      - unique_key:
          name: dim_phone_addresses_key
          arguments: {columns: [hashed_mac]}
    columns:
      - name: hashed_mac
        data_type: varchar
        description: "The hash, as the seed or the identifiers give it."
        constraints: [{type: not_null}]
      - name: participant_id
        data_type: varchar
        description: The participant who carries the device.
        constraints: [{type: not_null}]
      - name: named_by
        data_type: varchar
        description: "`seed` for phone_addresses.csv, which overrules `identifiers`."
        constraints: [{type: not_null}]

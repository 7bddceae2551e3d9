seeds:
  - name: phone_addresses
    description: Whose phone or beacon each hashed Bluetooth address is, one row per hash.
    config:
      database: internal
      meta: {describes_site: true, seed_key: [hashed_mac]}
    columns:
      - name: hashed_mac
        data_type: varchar
        description: The hash as other phones' scans write it.
        config: {meta: {identifies: device}}
      - name: participant_id
        data_type: varchar
        description: The participant who carries it.
        config: {meta: {required: true, identifies: participant}}

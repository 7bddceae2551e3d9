models:
  - name: dim_ssids
    description: >
      One row per network name that the log or ssid.csv has.
    data_tests:
      - unique_key:
          name: dim_ssids_key
          arguments: {columns: [ssid_key]}
    columns:
      - name: ssid_key
        data_type: bigint
        description: "Key, derived from the name."
        constraints: [{type: not_null}]
      - name: name
        data_type: varchar
        description: The SSID; null for lines that have none.
      - name: in_it_configuration
        data_type: boolean
        description: Whether IT manages the network.
      - name: tmp
        data_type: boolean
        description: Whether the network is temporary.
      - name: authentication_type
        data_type: varchar
        description: How users sign in.
      - name: user_class
        data_type: varchar
        description: Who may use the network.
      - name: is_listed
        data_type: boolean
        description: Whether ssid.csv has a row for it.
        constraints: [{type: not_null}]
      - name: is_seen
        data_type: boolean
        description: Whether the log names it.
        constraints: [{type: not_null}]

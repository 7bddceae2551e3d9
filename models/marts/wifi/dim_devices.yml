models:
  - name: dim_devices
    description: >
      One row per device address seen. Phones change their addresses, so counts of devices are
      upper bounds.
    data_tests:
      - unique_key:
          name: dim_devices_key
          arguments: {columns: [device_key]}
    columns:
      - name: device_key
        data_type: bigint
        description: "Key, derived from the address."
        constraints: [{type: not_null}]
      - name: mac_address
        data_type: varchar
        description: "The address as logged, without surrounding blanks."
        constraints: [{type: not_null}]

models:
  - name: dim_proximity_devices
    description: >
      One row per device that has a meeting, or that a registry or participants.csv lists.
      Devices with the same label are one node.
    data_tests:
      - unique_key:
          name: dim_proximity_devices_key
          arguments: {columns: [imei]}
    columns:
      - name: imei
        data_type: varchar
        description: "The device's identifier as logged, without surrounding blanks."
        constraints: [{type: not_null}]
      - name: node_id
        data_type: varchar
        description: Its label in the graph. Null if there is a registry and nothing lists the device.
      - name: node_imei
        data_type: varchar
        description: "The smallest IMEI with that label, which puts the nodes of a pair in order."
      - name: label_source
        data_type: varchar
        description: "Where the label is from: `participants`, `deviceID`, `device_1`, `phones`, `generated` or `none`."
        constraints: [{type: not_null}]
      - name: has_label_conflict
        data_type: boolean
        description: True if that source gives the device several labels. The smallest is used.
        constraints: [{type: not_null}]
      - name: attributes
        data_type: varchar
        description: "Its further columns in participants.csv, as a JSON object."

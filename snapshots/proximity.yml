snapshots:
  - name: snap_proximity_devices
    description: >
      One row per listed device and period in which it had one label. The dates are those of the builds that
      saw each change, in UTC. This history cannot be rebuilt from the files.
    relation: ref('int_proximity__listed_devices')
    config:
      schema: proximity
      unique_key: imei
      strategy: check
      check_cols: [node_id, label_source, attributes]
      hard_deletes: invalidate
    columns:
      - {name: imei, description: "The device's identifier as logged, without surrounding blanks."}
      - {name: node_id, description: Its label in the graph. Null if there is a registry and nothing lists the device.}
      - {name: node_imei, description: "The smallest IMEI with that label, which puts the nodes of a pair in order."}
      - {name: label_source, description: "Where the label is from: `participants`, `deviceID`, `device_1`, `phones`, `generated` or `none`."}
      - {name: has_label_conflict, description: True if that source gives the device several labels. The smallest is used.}
      - {name: attributes, description: "Its further columns in participants.csv, as a JSON object."}
      - {name: dbt_scd_id, description: '{{ doc("snapshot_scd_id") }}'}
      - {name: dbt_updated_at, description: '{{ doc("snapshot_updated_at") }}'}
      - {name: dbt_valid_from, description: '{{ doc("snapshot_valid_from") }}'}
      - {name: dbt_valid_to, description: '{{ doc("snapshot_valid_to") }}'}

snapshots:
  - name: snap_proximity_devices
    description: >
      One row per device and period in which it had one label. The dates are those of the builds that
      saw each change, in UTC. This history cannot be rebuilt from the files.
    relation: ref('dim_proximity_devices')
    config:
      schema: proximity
      unique_key: imei
      strategy: check
      check_cols: [node_id, label_source, attributes]
      hard_deletes: invalidate

snapshots:
  - name: snap_access_points
    description: >
      One row per access point and period in which it had one location. The dates are those of the
      builds that saw each change, in UTC. This history cannot be rebuilt from the files.
    relation: ref('dim_access_points')
    config:
      schema: wifi
      unique_key: access_point_key
      strategy: check
      check_cols: [area, building, floor, apid, building_key, floor_key]
      hard_deletes: invalidate

  - name: snap_ssids
    description: >
      One row per SSID and period in which it had one configuration. The dates are those of the
      builds that saw each change, in UTC. This history cannot be rebuilt from the files.
    relation: ref('dim_ssids')
    config:
      schema: wifi
      unique_key: ssid_key
      strategy: check
      check_cols: [in_it_configuration, tmp, authentication_type, user_class, is_listed]
      hard_deletes: invalidate

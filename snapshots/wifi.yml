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
    columns:
      - {name: access_point_key, description: "Key, derived from the name and path."}
      - {name: name, description: Name as logged.}
      - {name: path, description: Location path as logged.}
      - {name: area, description: Part of the site.}
      - {name: building, description: "Building, as the name, the path or ap.csv spells it."}
      - {name: floor, description: "Floor, as the name, the path or ap.csv spells it."}
      - {name: apid, description: "Number within the floor; not unique, and may be missing."}
      - {name: resolved_by_name, description: Whether the name alone gave the place.}
      - {name: rule_log, description: "The rules that placed it, or `unresolved`."}
      - {name: building_key, description: "The building, in `dim_buildings`; null if unresolved."}
      - {name: description, description: The building's name.}
      - {name: nusit_prefix, description: The IT department's prefix for the building.}
      - {name: nusit_description, description: The IT department's name for the building.}
      - {name: floor_key, description: "Building key and floor, the floor without leading zeros."}
      - {name: is_resolved, description: Whether its building is known.}
      - {name: is_listed, description: Whether ap.csv has a row for it.}
      - {name: is_seen, description: Whether the log names it.}
      - {name: dbt_scd_id, description: '{{ doc("snapshot_scd_id") }}'}
      - {name: dbt_updated_at, description: '{{ doc("snapshot_updated_at") }}'}
      - {name: dbt_valid_from, description: '{{ doc("snapshot_valid_from") }}'}
      - {name: dbt_valid_to, description: '{{ doc("snapshot_valid_to") }}'}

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
    columns:
      - {name: ssid_key, description: "Key, derived from the name."}
      - {name: name, description: The SSID; null for lines that have none.}
      - {name: in_it_configuration, description: Whether IT manages the network.}
      - {name: tmp, description: Whether the network is temporary.}
      - {name: authentication_type, description: How users sign in.}
      - {name: user_class, description: Who may use the network.}
      - {name: is_listed, description: Whether ssid.csv has a row for it.}
      - {name: is_seen, description: Whether the log names it.}
      - {name: dbt_scd_id, description: '{{ doc("snapshot_scd_id") }}'}
      - {name: dbt_updated_at, description: '{{ doc("snapshot_updated_at") }}'}
      - {name: dbt_valid_from, description: '{{ doc("snapshot_valid_from") }}'}
      - {name: dbt_valid_to, description: '{{ doc("snapshot_valid_to") }}'}

models:
  - name: dim_access_points
    description: >
      One row per access point name and path that the log or ap.csv has. Its place comes from
      its row in ap.csv, else its name, else its path; otherwise it is unresolved.
    data_tests:
      - unique_key:
          name: dim_access_points_key
          arguments: {columns: [access_point_key]}
      - no_orphans:
          name: dim_access_points_have_no_orphans
          arguments:
            keys:
              - {column: building_key, to: "ref('dim_buildings')"}
    columns:
      - name: access_point_key
        data_type: bigint
        description: "Key, derived from the name and path."
        constraints: [{type: not_null}]
      - name: name
        data_type: varchar
        description: Name as logged.
      - name: path
        data_type: varchar
        description: Location path as logged.
      - name: area
        data_type: varchar
        description: Part of the site.
      - name: building
        data_type: varchar
        description: "Building, as the name, the path or ap.csv spells it."
      - name: floor
        data_type: varchar
        description: "Floor, as the name, the path or ap.csv spells it."
      - name: apid
        data_type: varchar
        description: "Number within the floor; not unique, and may be missing."
      - name: resolved_by_name
        data_type: boolean
        description: Whether the name alone gave the place.
      - name: rule_log
        data_type: varchar
        description: "The rules that placed it, or `unresolved`."
      - name: building_key
        data_type: varchar
        description: "The building, in `dim_buildings`; null if unresolved."
      - name: description
        data_type: varchar
        description: The building's name.
      - name: nusit_prefix
        data_type: varchar
        description: The IT department's prefix for the building.
      - name: nusit_description
        data_type: varchar
        description: The IT department's name for the building.
      - name: floor_key
        data_type: varchar
        description: "Building key and floor, the floor without leading zeros."
      - name: is_resolved
        data_type: boolean
        description: Whether its building is known.
        constraints: [{type: not_null}]
      - name: is_listed
        data_type: boolean
        description: Whether ap.csv has a row for it.
        constraints: [{type: not_null}]
      - name: is_seen
        data_type: boolean
        description: Whether the log names it.
        constraints: [{type: not_null}]

models:
  - name: rpt_unresolved_access_points
    description: >
      One row per access point that has neither a place nor a row in ap.csv, in the columns of
      that seed.
    data_tests:
      - unique_key:
          name: rpt_unresolved_access_points_key
          arguments: {columns: [name, path], nullable: [path]}
    columns:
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

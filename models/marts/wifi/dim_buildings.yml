models:
  - name: dim_buildings
    description: >
      One row per building that building.geojson or an access point names.
    config:
      meta:
        aggregate:
          columns: [building_key, description, area, lon, lat, geometry, access_point_count]
    data_tests:
      - unique_key:
          name: dim_buildings_key
          arguments: {columns: [building_key]}
    columns:
      - name: building_key
        data_type: varchar
        description: "The `key` in building.geojson, or the name in capitals if it is not mapped."
        constraints: [{type: not_null}]
      - name: description
        data_type: varchar
        description: The building's name.
      - name: area
        data_type: varchar
        description: "Part of the site, from its access points."
      - name: lon
        data_type: double
        description: "Longitude of its centre, in degrees."
      - name: lat
        data_type: double
        description: "Latitude of its centre, in degrees."
      - name: geometry
        data_type: varchar
        description: "Its outline, as GeoJSON text."
      - name: access_point_count
        data_type: bigint
        description: Access points placed in it.
        constraints: [{type: not_null}]
      - name: is_listed
        data_type: boolean
        description: Whether building.geojson has it.
        constraints: [{type: not_null}]

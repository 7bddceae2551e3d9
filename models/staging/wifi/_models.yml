models:
  - name: stg_wifi__packs
    description: One row per pack of lines that share a client, a radio and a start, with that start in UTC.
  - name: stg_wifi__clients
    description: One row per username and device address as written, with their trimmed forms and keys.
    data_tests:
      - unique_key: {name: stg_wifi__clients_key, arguments: {columns: [client_id]}}
  - name: stg_wifi__radios
    description: One row per access point, SSID and protocol as written, with their trimmed forms and keys.
    data_tests:
      - unique_key: {name: stg_wifi__radios_key, arguments: {columns: [radio_id]}}
  - name: stg_wifi__pulls
    description: One row per file and pull, in UTC.
  - name: stg_wifi__buildings
    description: One row per feature of seeds/building.geojson. A missing or repeated key stops the build.

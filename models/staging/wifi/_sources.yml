sources:
  - name: wifi
    description: Wi-Fi session logs from inbox/wifi, packed without loss.
    database: "{{ target.database ~ '_raw' if target.type == 'trino' else 'internal' }}"
    schema: raw
    config:
      loaded_at_query: "{{ copresence.last_arrival('wifi') }}"
      freshness:
        error_after: {period: hour, count: "{{ var('stale_after_hours').get('wifi', 1000000) | as_number }}"}
    tables:
      - name: wifi_sessions
        description: >
          One row per client, radio and start time in each batch of files, with a list of that
          session's lines. Times are as logged.
        columns:
          - {name: client_id, data_type: ubigint, description: Row of wifi_clients.}
          - {name: radio_id, data_type: ubigint, description: Row of wifi_radios.}
          - {name: started_at, data_type: timestamp, description: Start of the session.}
          - {name: is_local, data_type: boolean, description: Whether the times had no zone.}
          - {name: logs_end, data_type: boolean, description: Whether the layout has an end column.}
          - name: lines
            data_type: struct(file_id integer, pulled_at timestamp, ended_at timestamp, duration double, rssi smallint)[]
            description: What differs between the lines. The duration is in seconds.
      - name: wifi_clients
        description: One row per username and device address, as written.
        columns:
          - {name: client_id, data_type: ubigint, description: Hash of the other columns.}
          - {name: username, data_type: varchar, description: The account.}
          - {name: mac_address, data_type: varchar, description: The device.}
      - name: wifi_radios
        description: One row per access point, SSID and protocol, as written.
        columns:
          - {name: radio_id, data_type: ubigint, description: Hash of the other columns.}
          - {name: access_point, data_type: varchar, description: Name of the access point.}
          - {name: path, data_type: varchar, description: Its location path.}
          - {name: ssid, data_type: varchar, description: Name of the network.}
          - {name: protocol, data_type: varchar, description: Wi-Fi protocol.}
      - name: wifi_pulls
        description: The pull times in each file.
        columns:
          - {name: file_id, data_type: integer, description: The file.}
          - {name: pulled_at, data_type: timestamp, description: "The pull, as logged."}
          - {name: is_local, data_type: boolean, description: Whether the time had no zone.}

  - name: site_maps
    description: Site descriptions in seeds/ that are not CSV, which dbt cannot load as seeds.
    tables:
      - name: buildings
        description: The text of seeds/building.geojson.
        config:
          meta:
            external_location: read_text('seeds/building.geojson')

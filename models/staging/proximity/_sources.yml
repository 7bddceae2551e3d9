sources:
  - name: bluetooth
    description: Bluetooth sightings and device registries from inbox/bluetooth.
    database: "{{ target.database ~ '_raw' if target.type == 'trino' else 'internal' }}"
    schema: raw
    config:
      loaded_at_query: "{{ copresence.last_arrival('bluetooth') }}"
      freshness:
        error_after: {period: hour, count: "{{ var('stale_after_hours').get('bluetooth', 1000000) | as_number }}"}
    tables:
      - name: bluetooth_sightings
        description: One row per file, receiver, sender and date as logged, for layouts that give a full time.
        columns:
          - {name: file_id, data_type: integer, description: The file.}
          - {name: receiver, data_type: varchar, description: The device that scanned.}
          - {name: sender, data_type: varchar, description: The device that it saw.}
          - {name: logged_date, data_type: date, description: "In UTC, or local if the times had no zone."}
          - {name: is_local, data_type: boolean, description: Whether the times had no zone.}
          - name: sightings
            data_type: struct(clock time, rssi double)[]
            description: Each line's time of day, and its signal in dBm if the layout has one.
      - name: bluetooth_events
        description: One row per export of event_3, receiver, sender and date. Its times are local.
        columns:
          - {name: file_id, data_type: integer, description: The file.}
          - {name: rcvrimei, data_type: varchar, description: The device that scanned.}
          - {name: sndrimei, data_type: varchar, description: "The device that it saw, or empty."}
          - {name: sndrnode, data_type: varchar, description: "The sender's node, if the file has the column."}
          - {name: srcnode, data_type: varchar, description: "The source's node, if the file has the column."}
          - {name: year, data_type: smallint, description: "The year, if the file has the column."}
          - {name: month, data_type: tinyint, description: "The month, from 1."}
          - {name: day, data_type: tinyint, description: The day of the month.}
          - name: sightings
            data_type: struct(clock time, rssi double)[]
            description: Each line's time of day, and its signal in dBm if the file has the column.
      - name: bluetooth_registry
        description: One row per line of an export of deviceID or device_1.
        columns:
          - {name: file_id, data_type: integer, description: The file.}
          - {name: registry, data_type: varchar, description: deviceID or device_1.}
          - {name: imei, data_type: varchar, description: The device.}
          - {name: node, data_type: varchar, description: "Its `id` in deviceID, or its `node` in device_1."}

  - name: wifi_scans
    description: Exports of trace and event from inbox/wifi_scans.
    database: "{{ target.database ~ '_raw' if target.type == 'trino' else 'internal' }}"
    schema: raw
    config:
      loaded_at_query: "{{ copresence.last_arrival('wifi_scans') }}"
      freshness:
        error_after: {period: hour, count: "{{ var('stale_after_hours').get('wifi_scans', 1000000) | as_number }}"}
    tables:
      - name: scan_traces
        description: One row per line of an export of trace, which is one scan.
        columns:
          - {name: file_id, data_type: integer, description: The file.}
          - {name: trace_id, data_type: bigint, description: The scan.}
          - {name: imei, data_type: varchar, description: The device that scanned.}
          - {name: logged_at, data_type: timestamp, description: "When, as logged."}
          - {name: is_local, data_type: boolean, description: Whether the time had no zone.}
      - name: scan_readings
        description: One row per line of an export of event, which is one access point in one scan.
        columns:
          - {name: file_id, data_type: integer, description: The file.}
          - {name: trace_id, data_type: bigint, description: The scan.}
          - {name: ap, data_type: varchar, description: The access point.}
          - {name: ssi, data_type: double, description: Its signal. Higher is stronger.}
      - name: scan_id_ranges
        description: One row per file, block of 4,096 trace ids and, for traces, date as logged.
        columns:
          - {name: file_id, data_type: integer, description: The file.}
          - {name: id_block, data_type: bigint, description: The block.}
          - {name: first_trace_id, data_type: bigint, description: Smallest id.}
          - {name: last_trace_id, data_type: bigint, description: Largest id.}
          - {name: first_logged_at, data_type: timestamp, description: Earliest trace; null for readings.}
          - {name: last_logged_at, data_type: timestamp, description: Latest trace; null for readings.}
          - {name: is_local, data_type: boolean, description: Whether the times had no zone.}
          - {name: row_count, data_type: bigint, description: Lines in the range.}

  - name: site_keys
    description: What a site generates once and never publishes.
    database: "{{ target.database ~ '_raw' if target.type == 'trino' else 'internal' }}"
    schema: raw
    tables:
      - name: site_secret
        description: One row, written when a copresence command first opens the site's raw tables.
        columns:
          - {name: secret, data_type: varchar, description: 256 random bits in hexadecimal.}

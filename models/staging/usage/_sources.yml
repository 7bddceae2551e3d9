sources:
  - name: web
    description: "Access logs from inbox/web, without visitors' addresses, user agents, referrers or queries."
    database: "{{ target.database ~ '_raw' if target.type == 'trino' else 'internal' }}"
    schema: raw
    config:
      loaded_at_query: "{{ copresence.last_arrival('web') }}"
      freshness:
        error_after: {period: hour, count: "{{ var('stale_after_hours').get('web', 1000000) | as_number }}"}
    tables:
      - name: web_logs
        description: "One row per log, however many copies of it were seen."
        columns:
          - {name: file_id, data_type: integer, description: The file.}
          - {name: site, data_type: varchar, description: From a site=NAME folder; null for this site.}
          - {name: opening_key, data_type: varchar, description: "Hash of the site and the first request, without its visitor."}
          - {name: opening_marks, data_type: "usmallint[]", description: 16 bits of such a hash for each of the first lines.}
      - name: web_requests
        description: One row per request that is not yet purged.
        columns:
          - {name: file_id, data_type: integer, description: The file.}
          - {name: logged_date, data_type: date, description: "Date as logged, by which rows are purged."}
          - {name: logged_at, data_type: timestamp, description: Time to the second; UTC unless it had no zone.}
          - {name: has_no_zone, data_type: boolean, description: Whether the time had no zone.}
          - {name: host, data_type: varchar, description: "Host as sent, if the format has one."}
          - {name: method, data_type: varchar, description: HTTP method.}
          - {name: path, data_type: varchar, description: "Path as sent, without its query."}
          - {name: status, data_type: smallint, description: HTTP status; 0 if no handler answered.}
          - {name: content_type, data_type: varchar, description: "Content-Type of the reply, if logged."}
          - {name: files_added, data_type: uinteger, description: The reply's X-Tfm-Files-Added.}
          - {name: files_deleted, data_type: uinteger, description: The reply's X-Tfm-Files-Deleted.}

  - name: nmon
    description: Recordings from inbox/nmon.
    database: "{{ target.database ~ '_raw' if target.type == 'trino' else 'internal' }}"
    schema: raw
    config:
      loaded_at_query: "{{ copresence.last_arrival('nmon') }}"
      freshness:
        error_after: {period: hour, count: "{{ var('stale_after_hours').get('nmon', 1000000) | as_number }}"}
    tables:
      - name: nmon_recordings
        description: One row per recording.
        columns:
          - {name: file_id, data_type: integer, description: The file.}
          - {name: site, data_type: varchar, description: From a site=NAME folder; null for this site.}
          - {name: host, data_type: varchar, description: The machine that was recorded.}
          - {name: interval_seconds, data_type: integer, description: Planned time between snapshots.}
          - {name: line_marks, data_type: "uinteger[]", description: "A hash of each line that is read, to tell a copy from another recording."}
      - name: nmon_snapshots
        description: One row per snapshot that is not yet purged.
        columns:
          - {name: file_id, data_type: integer, description: The file.}
          - {name: tag, data_type: integer, description: Its number in the recording.}
          - {name: logged_at, data_type: timestamp, description: The machine's clock.}
          - {name: logged_date, data_type: date, description: "Date as logged, by which rows are purged."}
          - {name: previous_logged_at, data_type: timestamp, description: "The clock at the snapshot before, which may be purged."}
      - name: nmon_readings
        description: "One row per value of CPU, memory, network or disk that is not yet purged."
        columns:
          - {name: file_id, data_type: integer, description: The file.}
          - {name: tag, data_type: integer, description: The snapshot.}
          - {name: logged_date, data_type: date, description: "Date as logged, by which rows are purged."}
          - {name: section, data_type: varchar, description: Such as CPU_ALL or NET.}
          - {name: name, data_type: varchar, description: Its column in the section's header.}
          - {name: value, data_type: "decimal(18, 3)", description: The value as logged.}

  - name: folded
    description: "What a purge leaves of web and nmon rows. These are raw tables, so no rebuild drops them."
    database: "{{ target.database ~ '_raw' if target.type == 'trino' else 'internal' }}"
    schema: raw
    tables:
      - name: folded_counts
        description: "One row per file, year, indicator, subject and detail."
        columns:
          - {name: file_id, data_type: integer, description: The file.}
          - {name: year_start, data_type: date, description: First day of the local year.}
          - {name: indicator, data_type: varchar, description: The indicator.}
          - {name: subject, data_type: varchar, description: "Its subject, or empty."}
          - {name: detail, data_type: varchar, description: "Its detail, or empty."}
          - {name: first_hour_at, data_type: timestamp, description: "Start of the first hour in the sum, in UTC."}
          - {name: last_hour_at, data_type: timestamp, description: Start of the last one.}
          - {name: value, data_type: bigint, description: The sum.}
      - name: folded_minutes
        description: "One row per file, logged date, hour, indicator and subject."
        columns:
          - {name: file_id, data_type: integer, description: The file.}
          - {name: hour_started_at, data_type: timestamp, description: "Start of the hour, in UTC."}
          - {name: local_hour, data_type: timestamp, description: The same on the site's clock.}
          - {name: local_date, data_type: date, description: Its date.}
          - {name: indicator, data_type: varchar, description: The indicator.}
          - {name: subject, data_type: varchar, description: "Its subject, or empty."}
          - {name: active_minutes, data_type: bigint, description: "One bit per active minute, minute 0 lowest."}

  - name: indicators
    description: Other sites' exports from inbox/indicators.
    database: "{{ target.database ~ '_raw' if target.type == 'trino' else 'internal' }}"
    schema: raw
    config:
      loaded_at_query: "{{ copresence.last_arrival('indicators') }}"
      freshness:
        error_after: {period: hour, count: "{{ var('stale_after_hours').get('indicators', 1000000) | as_number }}"}
    tables:
      - name: indicator_exports
        description: One row per export and site in it.
        columns:
          - {name: file_id, data_type: integer, description: The file.}
          - {name: site, data_type: varchar, description: The site.}
          - {name: machine, data_type: varchar, description: The machine that exported.}
          - {name: exported_at, data_type: timestamp, description: "When, in UTC."}
          - {name: first_hour_at, data_type: timestamp, description: "Start of the first hour that it covers, folded ones included."}
          - {name: last_hour_at, data_type: timestamp, description: Start of the last one.}
          - {name: includes_devices, data_type: boolean, description: Whether it speaks for the feeds of people's devices too.}
          - {name: row_count, data_type: bigint, description: Its rows.}
      - name: indicator_rows
        description: One row per hourly value or folded total in an export.
        columns:
          - {name: file_id, data_type: integer, description: The file.}
          - {name: site, data_type: varchar, description: The site.}
          - {name: is_folded, data_type: boolean, description: Whether this is a year's folded total.}
          - {name: first_hour_at, data_type: timestamp, description: "Start of the hour, or of the first in the total, in UTC."}
          - {name: last_hour_at, data_type: timestamp, description: "The same, or start of the last in the total."}
          - {name: local_period, data_type: timestamp, description: Start of the hour or year on that site's clock.}
          - {name: feed, data_type: varchar, description: The feed that it came from.}
          - {name: indicator, data_type: varchar, description: The indicator.}
          - {name: subject, data_type: varchar, description: "Its subject, or empty."}
          - {name: detail, data_type: varchar, description: "Its detail, or empty."}
          - {name: value, data_type: bigint, description: The value.}

  - name: site_packages
    description: The site's content, in a format that dbt cannot load as a seed.
    tables:
      - name: packages
        description: The text of seeds/packages.yaml.
        config:
          meta:
            external_location: read_text('seeds/packages.yaml')

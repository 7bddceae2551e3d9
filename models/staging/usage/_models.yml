models:
  - name: stg_usage__web_logs
    description: "One row per web log, with its site."
  - name: stg_usage__web_requests
    description: >
      One row per request, with its time in UTC, its host in normal form and its path decoded.
  - name: stg_usage__nmon_recordings
    description: "One row per nmon recording, with its site."
  - name: stg_usage__nmon_snapshots
    description: "One row per nmon snapshot, on the machine's clock."
  - name: stg_usage__nmon_readings
    description: One row per snapshot and value that nmon could get.
  - name: stg_usage__folded_counts
    description: "One row per purged file, year, indicator, subject and detail."
  - name: stg_usage__folded_minutes
    description: "One row per purged file, logged date, hour, indicator and subject."
  - name: stg_usage__exports
    description: One row per imported export and site in it.
  - name: stg_usage__exported_rows
    description: One row per hourly value or folded total in an imported export.
  - name: stg_usage__packages
    description: One row per entry of seeds/packages.yaml.

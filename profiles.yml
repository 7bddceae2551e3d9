# Paths are relative, so run dbt from the site's folder.
copresence:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: warehouse.duckdb
      attach:
        - path: internal.duckdb
          alias: internal
          options:
            storage_version: v2.0.0
      # Models run one at a time, each on all cores, so they never compete for memory.
      threads: 1
      config_options:
        # BI tools carry their own DuckDB, often an old one.
        storage_compatibility_version: v1.0.0
        autoinstall_known_extensions: false
      settings:
        TimeZone: UTC
    # For sites that outgrow one machine (docs/trino.md).
    trino:
      type: trino
      method: none
      host: "{{ env_var('TRINO_HOST', 'localhost') }}"
      port: "{{ env_var('TRINO_PORT', '8080') | as_number }}"
      user: "{{ env_var('TRINO_USER', 'copresence') }}"
      # An Iceberg catalog. Raw data is read through a Hive catalog of this name plus `_raw`.
      database: "{{ env_var('TRINO_CATALOG', 'copresence') }}"
      schema: main
      cert: true
      timezone: UTC
      threads: 4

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

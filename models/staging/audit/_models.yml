models:
  - name: stg_audit__files
    description: One row per distinct file in the ledger.
  - name: stg_audit__rejected_lines
    description: One row per rejected line.
  - name: stg_audit__file_spans
    description: One row per span of times that a file has in a raw table, in UTC.

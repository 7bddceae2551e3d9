models:
  - name: int_audit__file_spans
    description: >
      One row per span of times that a loaded file has in a raw table, with its local dates and a
      `load_key` that changes when the file is read again. Incremental models tell from it what to recompute.

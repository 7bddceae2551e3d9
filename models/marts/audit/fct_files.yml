models:
  - name: fct_files
    description: >
      One row per distinct file. A copy of a known file adds no row. A refused or unloaded file
      has no lines.
    data_tests:
      - unique_key:
          name: fct_files_key
          arguments: {columns: [file_key]}
      - holds:
          name: fct_files_rules
          arguments:
            rules:
              lines_reconcile: lines_read = lines_loaded + lines_skipped + lines_rejected
              refusals_have_a_cause: (status = 'refused') = (refusal is not null)
    columns:
      - name: file_id
        data_type: integer
        description: "Short id, in order of loading."
        constraints: [{type: not_null}]
      - name: file_key
        data_type: varchar
        description: "Hash of the feed, the content and the data in the path."
        constraints: [{type: not_null}]
      - name: feed
        data_type: varchar
        description: The inbox folder.
        constraints: [{type: not_null}]
      - name: path
        data_type: varchar
        description: The name under which it was loaded.
        constraints: [{type: not_null}]
      - name: layout
        data_type: varchar
        description: The layout that it was read as.
      - name: status
        data_type: varchar
        description: "`loaded`, `refused` or `unloaded`."
        constraints: [{type: not_null}]
      - name: refusal
        data_type: varchar
        description: Why it was refused.
      - name: size_bytes
        data_type: bigint
        description: "Size in bytes, after decompression."
        constraints: [{type: not_null}]
      - name: lines_read
        data_type: bigint
        description: Physical lines; the sum of the next three.
        constraints: [{type: not_null}]
      - name: lines_loaded
        data_type: bigint
        description: Lines stored.
        constraints: [{type: not_null}]
      - name: lines_skipped
        data_type: bigint
        description: "Headers, blank lines and other lines that hold no data."
        constraints: [{type: not_null}]
      - name: lines_rejected
        data_type: bigint
        description: "Bad lines, each listed in `fct_rejected_lines`."
        constraints: [{type: not_null}]
      - name: loaded_at
        data_type: timestamp
        description: "When it was loaded, in UTC."
        constraints: [{type: not_null}]

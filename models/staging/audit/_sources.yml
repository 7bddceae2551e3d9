sources:
  - name: ledger
    description: What the loaders record about files, in the same transaction as the files' rows.
    database: "{{ target.database ~ '_raw' if target.type == 'trino' else 'internal' }}"
    schema: raw
    tables:
      - name: files
        description: One row per distinct file, known by its content and the data in its path.
        config:
          loaded_at_field: loaded_at
        columns:
          - {name: file_id, data_type: integer, description: Short id that raw rows carry.}
          - {name: file_key, data_type: varchar, description: "Hash of feed, content and path data."}
          - {name: feed, data_type: varchar, description: Inbox folder.}
          - {name: path, data_type: varchar, description: Name under which it was loaded.}
          - {name: layout, data_type: varchar, description: Layout that it was read as.}
          - {name: reader_version, data_type: varchar, description: Hash of the settings it was read under.}
          - {name: status, data_type: varchar, description: "loaded, refused or unloaded."}
          - {name: refusal, data_type: varchar, description: Why it was refused.}
          - {name: size_bytes, data_type: bigint, description: Size after decompression.}
          - {name: lines_read, data_type: bigint, description: "Physical lines, counted before parsing."}
          - {name: lines_loaded, data_type: bigint, description: Lines stored.}
          - {name: lines_skipped, data_type: bigint, description: Lines that hold no data.}
          - {name: lines_rejected, data_type: bigint, description: Bad lines.}
          - {name: loaded_at, data_type: timestamp, description: UTC time of loading.}
          - {name: first_loaded_at, data_type: timestamp, description: "The same, but kept while a log grows."}
      - name: paths
        description: One row per name, size and date under which a file was seen, so that it is opened once.
        columns:
          - {name: path, data_type: varchar, description: Name of the file.}
          - {name: size_bytes, data_type: bigint, description: Size as stored.}
          - {name: modified_ns, data_type: bigint, description: Modification time in epoch nanoseconds.}
          - {name: file_key, data_type: varchar, description: The content found there.}
      - name: rejected_lines
        description: One row per bad line. Its text is not kept.
        columns:
          - {name: file_id, data_type: integer, description: The file.}
          - {name: line_number, data_type: bigint, description: "Physical line, from 1."}
          - {name: reason, data_type: varchar, description: What is wrong with it.}
      - name: file_spans
        description: The first and last time that a file has in a raw table, per day or hour as logged.
        columns:
          - {name: file_id, data_type: integer, description: The file.}
          - {name: raw_table, data_type: varchar, description: The table that holds the rows.}
          - {name: first_logged_at, data_type: timestamp, description: Earliest time.}
          - {name: last_logged_at, data_type: timestamp, description: Latest time.}
          - {name: is_local, data_type: boolean, description: Whether the times had no zone.}
          - {name: row_count, data_type: bigint, description: Rows in the span.}
      - name: builds
        description: One row, from which a run tells that some other dbt command has built something.
        columns:
          - {name: last_invocation, data_type: varchar, description: Id of the last build that was not routine.}
      - name: storage
        description: One row about the stored data as a whole.
        config: {meta: {format_version: 1}}
        columns:
          - {name: format_version, data_type: integer, description: Version of the raw tables' format.}
          - {name: withdrawals, data_type: bigint, description: How often rows were withdrawn.}
      - name: forgotten
        description: One row per identifier that `copresence forget` has removed and keeps out.
        columns:
          - {name: kind, data_type: varchar, description: "user, device, participant or node."}
          - {name: digest, data_type: varchar, description: "SHA-256 of the site's secret, the kind and the identifier."}
          - {name: forgotten_at, data_type: timestamp, description: UTC time of the request.}
          - {name: is_erased, data_type: boolean, description: Whether all tables were since rebuilt and compacted.}

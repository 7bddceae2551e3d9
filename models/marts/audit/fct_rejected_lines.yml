models:
  - name: fct_rejected_lines
    description: >
      One row per bad line of a loaded file. The line's text stays in the file alone.
    data_tests:
      - unique_key:
          name: fct_rejected_lines_key
          arguments: {columns: [file_id, line_number]}
    columns:
      - name: file_id
        data_type: integer
        description: "The file, in `fct_files`."
        constraints: [{type: not_null}]
      - name: feed
        data_type: varchar
        description: The inbox folder.
        constraints: [{type: not_null}]
      - name: path
        data_type: varchar
        description: The file's name.
        constraints: [{type: not_null}]
      - name: line_number
        data_type: bigint
        description: "The physical line, counted from 1."
        constraints: [{type: not_null}]
      - name: reason
        data_type: varchar
        description: What is wrong with it.
        constraints: [{type: not_null}]

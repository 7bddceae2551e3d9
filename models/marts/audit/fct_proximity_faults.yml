models:
  - name: fct_proximity_faults
    description: >
      One row per loaded file and fault that shows only beside other files or settings. The
      lines stay loaded, and count once the cause is gone.
    data_tests:
      - unique_key:
          name: fct_proximity_faults_key
          arguments: {columns: [file_key, fault]}
    columns:
      - name: file_key
        data_type: varchar
        description: "The file, in `fct_files`."
        constraints: [{type: not_null}]
      - name: fault
        data_type: varchar
        description: "`reading_without_trace`; `reading_of_reused_trace`, whose id names several scans; or `date_not_in_year`, which is 29 February."
        constraints: [{type: not_null}]
      - name: line_count
        data_type: bigint
        description: Lines with the fault.
        constraints: [{type: not_null}]

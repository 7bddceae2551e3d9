models:
  - name: fct_phone_days
    description: >
      One row per participant and local date with data in a binned stream. A date with no row is
      one on which the phone was silent, or has yet to upload.
    data_tests:
      - unique_key:
          name: fct_phone_days_key
          arguments: {columns: [participant_id, local_date]}
    columns:
      - name: participant_id
        data_type: varchar
        description: '{{ doc("phone_participant_id") }}'
        constraints: [{type: not_null}]
      - name: local_date
        data_type: date
        description: "The date, in the site's time zone."
        constraints: [{type: not_null}]
      - name: hours_with_data
        data_type: integer
        description: "Local clock hours with at least one row, of the day's 23 to 25."
        constraints: [{type: not_null}]
      - name: stream_count
        data_type: integer
        description: Streams with at least one row.
        constraints: [{type: not_null}]
      - name: row_count
        data_type: bigint
        description: Distinct rows of all streams.
        constraints: [{type: not_null}]
      - name: first_row_at
        data_type: timestamp
        description: "Time of the first row, in UTC."
        constraints: [{type: not_null}]
      - name: last_row_at
        data_type: timestamp
        description: "Time of the last row, in UTC."
        constraints: [{type: not_null}]

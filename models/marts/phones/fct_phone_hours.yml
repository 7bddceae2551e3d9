models:
  - name: fct_phone_hours
    description: >
      One row per participant, stream and UTC hour with data. Survey answers and audio are not
      binned, so they are not here.
    data_tests:
      - unique_key:
          name: fct_phone_hours_key
          arguments: {columns: [participant_id, stream, hour_started_at]}
      - holds:
          name: fct_phone_hours_rules
          arguments:
            rules:
              rows_lie_in_their_hour: date_trunc('hour', first_row_at) = hour_started_at and date_trunc('hour', last_row_at) = hour_started_at
    columns:
      - name: participant_id
        data_type: varchar
        description: '{{ doc("phone_participant_id") }}'
        constraints: [{type: not_null}]
      - name: stream
        data_type: varchar
        description: '{{ doc("phone_stream") }}'
        constraints: [{type: not_null}]
      - name: hour_started_at
        data_type: timestamp
        description: Start of the UTC hour.
        constraints: [{type: not_null}]
      - name: row_count
        data_type: bigint
        description: Distinct rows in the hour.
        constraints: [{type: not_null}]
      - name: first_row_at
        data_type: timestamp
        description: "Time of the first row, in UTC."
        constraints: [{type: not_null}]
      - name: last_row_at
        data_type: timestamp
        description: "Time of the last row, in UTC."
        constraints: [{type: not_null}]
      - name: content_hash
        data_type: bigint
        description: Changes when the hour's rows do.
        constraints: [{type: not_null}]

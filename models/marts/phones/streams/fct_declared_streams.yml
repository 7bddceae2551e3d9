models:
  - name: fct_declared_streams
    description: >
      One row per distinct line of the streams that the setting phone_streams adds.
    data_tests:
      - unique_key:
          name: fct_declared_streams_key
          arguments: {columns: [participant_id, stream, timestamp, uploaded_text]}
    columns:
      - name: timestamp
        data_type: bigint
        description: '{{ doc("phone_timestamp") }}'
        constraints: [{type: not_null}]
      - name: utc_time
        data_type: timestamp
        description: '{{ doc("phone_utc_time") }}'
        constraints: [{type: not_null}]
      - name: participant_id
        data_type: varchar
        description: '{{ doc("phone_participant_id") }}'
        constraints: [{type: not_null}]
      - name: stream
        data_type: varchar
        description: '{{ doc("phone_stream") }}'
        constraints: [{type: not_null}]
      - name: uploaded_header
        data_type: varchar
        description: '{{ doc("uploaded_header") }}'
        constraints: [{type: not_null}]
      - name: uploaded_text
        data_type: varchar
        description: '{{ doc("uploaded_text") }}'
        constraints: [{type: not_null}]

models:
  - name: fct_app_log
    description: >
      One row per message in the Android app's log.
    data_tests:
      - unique_key:
          name: fct_app_log_key
          arguments: {columns: [participant_id, timestamp, uploaded_text]}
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
      - name: event
        data_type: varchar
        description: The message.
      - name: uploaded_header
        data_type: varchar
        description: '{{ doc("uploaded_header") }}'
        constraints: [{type: not_null}]
      - name: uploaded_text
        data_type: varchar
        description: '{{ doc("uploaded_text") }}'
        constraints: [{type: not_null}]

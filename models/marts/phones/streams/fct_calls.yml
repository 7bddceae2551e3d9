models:
  - name: fct_calls
    description: >
      One row per call on an Android phone.
    data_tests:
      - unique_key:
          name: fct_calls_key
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
      - name: hashed_phone_number
        data_type: varchar
        description: Hash of the other party's number.
      - name: call_type
        data_type: varchar
        description: "Incoming Call, Outgoing Call or Missed Call."
      - name: duration_seconds
        data_type: integer
        description: "Length of the call, in seconds."
      - name: uploaded_header
        data_type: varchar
        description: '{{ doc("uploaded_header") }}'
        constraints: [{type: not_null}]
      - name: uploaded_text
        data_type: varchar
        description: '{{ doc("uploaded_text") }}'
        constraints: [{type: not_null}]

models:
  - name: fct_texts
    description: >
      One row per text message on an Android phone.
    data_tests:
      - unique_key:
          name: fct_texts_key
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
      - name: sent_vs_received
        data_type: varchar
        description: "Direction and kind, such as `sent SMS`."
      - name: message_length
        data_type: integer
        description: Length in characters; null where the app gave no number.
      - name: time_sent
        data_type: bigint
        description: "When a received message was sent, in epoch milliseconds."
      - name: uploaded_header
        data_type: varchar
        description: '{{ doc("uploaded_header") }}'
        constraints: [{type: not_null}]
      - name: uploaded_text
        data_type: varchar
        description: '{{ doc("uploaded_text") }}'
        constraints: [{type: not_null}]

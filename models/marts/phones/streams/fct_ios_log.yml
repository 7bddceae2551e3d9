models:
  - name: fct_ios_log
    description: >
      One row per message in the iOS app's log.
    data_tests:
      - unique_key:
          name: fct_ios_log_key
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
      - name: launch_id
        data_type: varchar
        description: Id of this launch of the app.
      - name: memory
        data_type: varchar
        description: "Memory in use, as the app wrote it."
      - name: battery
        data_type: double
        description: "Battery level, from 0 to 1."
      - name: event
        data_type: varchar
        description: The kind of event.
      - name: message
        data_type: varchar
        description: The message.
      - name: d1
        data_type: varchar
        description: Detail 1 of the event.
      - name: d2
        data_type: varchar
        description: Detail 2 of the event.
      - name: d3
        data_type: varchar
        description: Detail 3 of the event.
      - name: d4
        data_type: varchar
        description: Detail 4 of the event.
      - name: uploaded_header
        data_type: varchar
        description: '{{ doc("uploaded_header") }}'
        constraints: [{type: not_null}]
      - name: uploaded_text
        data_type: varchar
        description: '{{ doc("uploaded_text") }}'
        constraints: [{type: not_null}]

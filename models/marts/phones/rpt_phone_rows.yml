models:
  - name: rpt_phone_rows
    description: >
      One row per row of any binned stream, as text. A view over the streams' marts, whose keys
      are tested.
    columns:
      - name: timestamp
        data_type: bigint
        description: '{{ doc("phone_timestamp") }}'
      - name: utc_time
        data_type: timestamp
        description: '{{ doc("phone_utc_time") }}'
      - name: participant_id
        data_type: varchar
        description: '{{ doc("phone_participant_id") }}'
      - name: stream
        data_type: varchar
        description: '{{ doc("phone_stream") }}'
      - name: uploaded_header
        data_type: varchar
        description: '{{ doc("uploaded_header") }}'
      - name: uploaded_text
        data_type: varchar
        description: '{{ doc("uploaded_text") }}'

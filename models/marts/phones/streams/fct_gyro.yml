models:
  - name: fct_gyro
    description: >
      One row per gyroscope reading.
    data_tests:
      - unique_key:
          name: fct_gyro_key
          arguments:
            columns: [participant_id, timestamp, uploaded_text]
            narrow_by: [participant_id, timestamp]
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
      - name: accuracy
        data_type: varchar
        description: "Android's sensor status from 0 (unreliable) to 3 (high), or `unknown`. Null on iOS."
      - name: x
        data_type: double
        description: "Rotation around the phone's x axis, in radians per second."
      - name: y
        data_type: double
        description: "Rotation around the phone's y axis, in radians per second."
      - name: z
        data_type: double
        description: "Rotation around the phone's z axis, in radians per second."
      - name: uploaded_header
        data_type: varchar
        description: '{{ doc("uploaded_header") }}'
        constraints: [{type: not_null}]
      - name: uploaded_text
        data_type: varchar
        description: '{{ doc("uploaded_text") }}'
        constraints: [{type: not_null}]
        config: {meta: {compression: fsst}}

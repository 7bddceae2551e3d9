models:
  - name: fct_magnetometer
    description: >
      One row per reading of an iPhone's magnetometer.
    data_tests:
      - unique_key:
          name: fct_magnetometer_key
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
      - name: x
        data_type: double
        description: "Magnetic field along the phone's x axis, in microtesla."
      - name: y
        data_type: double
        description: "Magnetic field along the phone's y axis, in microtesla."
      - name: z
        data_type: double
        description: "Magnetic field along the phone's z axis, in microtesla."
      - name: uploaded_header
        data_type: varchar
        description: '{{ doc("uploaded_header") }}'
        constraints: [{type: not_null}]
      - name: uploaded_text
        data_type: varchar
        description: '{{ doc("uploaded_text") }}'
        constraints: [{type: not_null}]
        config: {meta: {compression: fsst}}

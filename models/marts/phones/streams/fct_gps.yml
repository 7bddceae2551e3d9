models:
  - name: fct_gps
    description: >
      One row per location fix.
    data_tests:
      - unique_key:
          name: fct_gps_key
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
      - name: latitude
        data_type: double
        description: "Latitude, in degrees."
      - name: longitude
        data_type: double
        description: "Longitude, in degrees."
      - name: altitude
        data_type: double
        description: "Altitude, in metres."
      - name: accuracy
        data_type: double
        description: "Horizontal uncertainty, in metres."
      - name: uploaded_header
        data_type: varchar
        description: '{{ doc("uploaded_header") }}'
        constraints: [{type: not_null}]
      - name: uploaded_text
        data_type: varchar
        description: '{{ doc("uploaded_text") }}'
        constraints: [{type: not_null}]

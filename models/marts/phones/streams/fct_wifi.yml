models:
  - name: fct_wifi
    description: >
      One row per network in a Wi-Fi scan of an Android phone.
    data_tests:
      - unique_key:
          name: fct_wifi_key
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
      - name: hashed_mac
        data_type: varchar
        description: Hash of the access point's address.
      - name: frequency_mhz
        data_type: integer
        description: "Radio frequency, in MHz."
      - name: rssi_dbm
        data_type: integer
        description: "Signal strength, in dBm."
      - name: uploaded_header
        data_type: varchar
        description: '{{ doc("uploaded_header") }}'
        constraints: [{type: not_null}]
      - name: uploaded_text
        data_type: varchar
        description: '{{ doc("uploaded_text") }}'
        constraints: [{type: not_null}]

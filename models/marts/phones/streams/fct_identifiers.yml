models:
  - name: fct_identifiers
    description: >
      One row per registration of a phone.
    data_tests:
      - unique_key:
          name: fct_identifiers_key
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
      - name: patient_id
        data_type: varchar
        description: "The participant, as the file gives it."
      - name: hashed_mac
        data_type: varchar
        description: "Hash of the phone's own Bluetooth address, or `none`."
      - name: phone_number
        data_type: varchar
        description: "Hash of the phone's number, or `none`."
      - name: device_id
        data_type: varchar
        description: The phone's id.
      - name: device_os
        data_type: varchar
        description: "Android or iOS, as the app names it."
      - name: os_version
        data_type: varchar
        description: Version of the system.
      - name: product
        data_type: varchar
        description: Product name.
      - name: brand
        data_type: varchar
        description: Brand.
      - name: hardware_id
        data_type: varchar
        description: Name of the hardware.
      - name: manufacturer
        data_type: varchar
        description: Manufacturer.
      - name: model
        data_type: varchar
        description: "Model, such as `iPhone14,5`."
      - name: beiwe_version
        data_type: varchar
        description: Version of the app.
      - name: uploaded_header
        data_type: varchar
        description: '{{ doc("uploaded_header") }}'
        constraints: [{type: not_null}]
      - name: uploaded_text
        data_type: varchar
        description: '{{ doc("uploaded_text") }}'
        constraints: [{type: not_null}]

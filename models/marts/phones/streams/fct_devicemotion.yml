models:
  - name: fct_devicemotion
    description: >
      One row per reading of an iPhone's fused motion sensors.
    data_tests:
      - unique_key:
          name: fct_devicemotion_key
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
      - name: roll
        data_type: double
        description: "Roll, in radians."
      - name: pitch
        data_type: double
        description: "Pitch, in radians."
      - name: yaw
        data_type: double
        description: "Yaw, in radians."
      - name: rotation_rate_x
        data_type: double
        description: "Rotation around the x axis, in radians per second."
      - name: rotation_rate_y
        data_type: double
        description: "Rotation around the y axis, in radians per second."
      - name: rotation_rate_z
        data_type: double
        description: "Rotation around the z axis, in radians per second."
      - name: gravity_x
        data_type: double
        description: "Gravity along the x axis, in g."
      - name: gravity_y
        data_type: double
        description: "Gravity along the y axis, in g."
      - name: gravity_z
        data_type: double
        description: "Gravity along the z axis, in g."
      - name: user_accel_x
        data_type: double
        description: "Acceleration without gravity along the x axis, in g."
      - name: user_accel_y
        data_type: double
        description: "Acceleration without gravity along the y axis, in g."
      - name: user_accel_z
        data_type: double
        description: "Acceleration without gravity along the z axis, in g."
      - name: magnetic_field_calibration_accuracy
        data_type: varchar
        description: How well the magnetometer is calibrated.
      - name: magnetic_field_x
        data_type: double
        description: "Calibrated magnetic field along the x axis, in microtesla."
      - name: magnetic_field_y
        data_type: double
        description: "Calibrated magnetic field along the y axis, in microtesla."
      - name: magnetic_field_z
        data_type: double
        description: "Calibrated magnetic field along the z axis, in microtesla."
      - name: uploaded_header
        data_type: varchar
        description: '{{ doc("uploaded_header") }}'
        constraints: [{type: not_null}]
      - name: uploaded_text
        data_type: varchar
        description: '{{ doc("uploaded_text") }}'
        constraints: [{type: not_null}]
        config: {meta: {compression: fsst}}

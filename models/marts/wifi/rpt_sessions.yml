models:
  - name: rpt_sessions
    description: >
      One row per user, device and start time: `fct_sessions` with names in place of keys, so
      that a BI tool needs no joins.
    data_tests:
      - unique_key:
          name: rpt_sessions_key
          arguments: {columns: [user_key, device_key, started_at]}
    columns:
      - name: username
        data_type: varchar
        description: The username; null if the log has none.
      - name: mac_address
        data_type: varchar
        description: The device's address.
      - name: started_at
        data_type: timestamp
        description: "Start, in UTC."
      - name: ended_at
        data_type: timestamp
        description: "End, in UTC."
      - name: local_start
        data_type: timestamp
        description: "Start, by the site's clock."
      - name: local_end
        data_type: timestamp
        description: "End, by the site's clock."
      - name: duration_minutes
        data_type: double
        description: Length in minutes.
      - name: local_date
        data_type: date
        description: '{{ doc("local_date") }}'
      - name: day_of_week
        data_type: varchar
        description: Day of the week in three letters.
      - name: academic_semester
        data_type: varchar
        description: Label of the semester.
      - name: academic_week
        data_type: varchar
        description: Label of the week.
      - name: public_holiday
        data_type: boolean
        description: Whether the date is a public holiday.
      - name: intervention
        data_type: varchar
        description: Measure in force on the date.
      - name: access_point
        data_type: varchar
        description: Name of the access point.
      - name: area
        data_type: varchar
        description: Part of the site.
      - name: building_key
        data_type: varchar
        description: The building; null if the access point is unresolved.
      - name: building_name
        data_type: varchar
        description: The building's name.
      - name: floor
        data_type: varchar
        description: The floor.
      - name: ssid
        data_type: varchar
        description: Name of the network.
      - name: user_class
        data_type: varchar
        description: Who may use the network.
      - name: protocol
        data_type: varchar
        description: Wi-Fi protocol.
      - name: frequency_ghz
        data_type: double
        description: Radio frequency in GHz.
      - name: rssi_dbm
        data_type: smallint
        description: Signal strength in dBm.
      - name: is_open
        data_type: boolean
        description: '{{ doc("is_open") }}'
      - name: is_overlong
        data_type: boolean
        description: '{{ doc("is_overlong") }}'
      - name: has_clock_fault
        data_type: boolean
        description: '{{ doc("has_clock_fault") }}'
      - name: has_access_point_conflict
        data_type: boolean
        description: '{{ doc("has_access_point_conflict") }}'
      - name: user_key
        data_type: bigint
        description: '{{ doc("user_key") }}'
      - name: device_key
        data_type: bigint
        description: '{{ doc("device_key") }}'

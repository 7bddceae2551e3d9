models:
  - name: dim_people
    description: >
      One row per person: a username, or a device that has no username or uses a shared account.
      `fct_person_devices` has every device of a person, by date.
    data_tests:
      - unique_key:
          name: dim_people_key
          arguments: {columns: [person_key]}
    columns:
      - name: person_key
        data_type: bigint
        description: Key. For a username it equals `user_key`.
        constraints: [{type: not_null}]
      - name: label
        data_type: varchar
        description: "The username or, for a device, its address."
        constraints: [{type: not_null}]
      - name: is_device
        data_type: boolean
        description: Whether the person is known only as a device.
        constraints: [{type: not_null}]
      - name: user_key
        data_type: bigint
        description: "The account, in `dim_users`; for a device, one of those that it used."
        constraints: [{type: not_null}]
      - name: username
        data_type: varchar
        description: That account's name.
      - name: device_key
        data_type: bigint
        description: "The device, in `dim_devices`; null for a username."
      - name: mac_address
        data_type: varchar
        description: That device's address.
      - name: first_date
        data_type: date
        description: The first local date on which the person started a session.
        constraints: [{type: not_null}]
      - name: last_date
        data_type: date
        description: The last such date.
        constraints: [{type: not_null}]

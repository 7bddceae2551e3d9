models:
  - name: fct_person_devices
    description: >
      One row per local date, account and device. It shows which person each device stood for
      that day, which of a person's devices was followed for their stays, and why.
    data_tests:
      - unique_key:
          name: fct_person_devices_key
          arguments: {columns: [local_date, user_key, device_key]}
    columns:
      - name: local_date
        data_type: date
        description: "The date on which the sessions started, in the site's time zone."
        constraints: [{type: not_null}]
      - name: person_key
        data_type: bigint
        description: '{{ doc("person_key") }}'
        constraints: [{type: not_null}]
      - name: user_key
        data_type: bigint
        description: '{{ doc("user_key") }}'
        constraints: [{type: not_null}]
      - name: device_key
        data_type: bigint
        description: '{{ doc("device_key") }}'
        constraints: [{type: not_null}]
      - name: person_basis
        data_type: varchar
        description: "`username`, or why the device is a person of its own: `no username`, `listed as shared` or `too many devices`."
        constraints: [{type: not_null}]
      - name: access_point_count
        data_type: bigint
        description: "Access points at which it had a session, overlong ones aside."
        constraints: [{type: not_null}]
      - name: session_count
        data_type: bigint
        description: "Its sessions, overlong ones aside."
        constraints: [{type: not_null}]
      - name: first_started_at
        data_type: timestamp
        description: "Start of the first of those sessions, in UTC."
      - name: is_followed
        data_type: boolean
        description: Whether the person's stays come from this device.
        constraints: [{type: not_null}]
      - name: reason
        data_type: varchar
        description: "Why it was followed, such as `most access points`, or why not, such as `fewer sessions`."
        constraints: [{type: not_null}]

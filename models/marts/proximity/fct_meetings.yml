models:
  - name: fct_meetings
    description: >
      One row per meeting of two devices within a local date. A meeting is a run of kept
      sightings, in either direction, with no gap longer than `meeting_gap_seconds`. Midnight
      cuts it.
    data_tests:
      - holds:
          name: fct_meetings_rules
          arguments:
            rules:
              imeis_are_in_order: imei_1 < imei_2
              ends_after_its_start: ended_at >= started_at
              location_is_valid: location in ('public', 'class', 'path', 'unknown', '')
              found_location_has_an_access_point: (access_point_id is null) = (location_strategy in ('none', 'default'))
      - unique_key:
          name: fct_meetings_key
          arguments: {columns: [imei_1, imei_2, started_at]}
    columns:
      - name: imei_1
        data_type: varchar
        description: "The device whose identifier is the smaller, as text."
        constraints: [{type: not_null}]
      - name: imei_2
        data_type: varchar
        description: The other device.
        constraints: [{type: not_null}]
      - name: started_at
        data_type: timestamp
        description: "First sighting, in UTC."
        constraints: [{type: not_null}]
      - name: ended_at
        data_type: timestamp
        description: "Last sighting, in UTC. It is part of the meeting."
        constraints: [{type: not_null}]
      - name: local_date
        data_type: date
        description: "The date, in the site's time zone."
        constraints: [{type: not_null}]
      - name: duration_minutes
        data_type: integer
        description: "Length in whole minutes, rounded down. One sighting lasts 0."
        constraints: [{type: not_null}]
      - name: duration_seconds
        data_type: double
        description: Length in seconds.
        constraints: [{type: not_null}]
      - name: sighting_count
        data_type: bigint
        description: "Distinct sightings, by receiver, sender and time."
        constraints: [{type: not_null}]
      - name: location
        data_type: varchar
        description: "`public`, `class` or `path`; empty if neither device heard an access point; `default_location` on a date with no scans."
        constraints: [{type: not_null}]
      - name: location_strategy
        data_type: varchar
        description: "What gave the location: `shared`, `first_device`, `second_device`, `none` or `default`."
        constraints: [{type: not_null}]
      - name: access_point_id
        data_type: varchar
        description: The access point that gave the location.
      - name: is_continuation
        data_type: boolean
        description: True for the part of a meeting after midnight. Leave these out of counts over several dates.
        constraints: [{type: not_null}]

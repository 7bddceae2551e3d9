models:
  - name: fct_sighting_days
    description: >
      One row per local date with sightings, and what became of them. These are counts of lines,
      repeats included.
    data_tests:
      - unique_key:
          name: fct_sighting_days_key
          arguments: {columns: [local_date]}
      - holds:
          name: fct_sighting_days_rules
          arguments:
            rules:
              every_line_has_one_fate: line_count = no_sender_count + self_count + weak_count + kept_count
    columns:
      - name: local_date
        data_type: date
        description: "The date, in the site's time zone."
        constraints: [{type: not_null}]
      - name: no_sender_count
        data_type: bigint
        description: "Lines with no sender, even by device_1."
        constraints: [{type: not_null}]
      - name: self_count
        data_type: bigint
        description: Lines in which a device saw itself.
        constraints: [{type: not_null}]
      - name: weak_count
        data_type: bigint
        description: Lines of another device with a signal below `min_rssi_dbm`.
        constraints: [{type: not_null}]
      - name: kept_count
        data_type: bigint
        description: Lines that count in a meeting.
        constraints: [{type: not_null}]
      - name: no_signal_count
        data_type: bigint
        description: "Kept lines of a layout with no signal, to which no cut applies."
        constraints: [{type: not_null}]
      - name: line_count
        data_type: bigint
        description: All lines.
        constraints: [{type: not_null}]
      - name: scan_interval_seconds
        data_type: double
        description: "The usual time from one scan to the next, judged by the 20 receivers and senders with the most sightings. Null if there are too few."

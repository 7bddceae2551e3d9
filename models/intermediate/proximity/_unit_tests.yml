unit_tests:
  - name: sightings_at_the_signal_cut_are_kept
    model: int_proximity__sightings
    overrides: &defaults
      vars:
        site_timezone: UTC
        min_rssi_dbm: -60
        meeting_gap_seconds: 300
    given:
      - input: ref('int_phones__sightings')
        rows: []
      - input: ref('int_proximity__bluetooth_sightings')
        rows:
          - {receiver: at_the_cut, sender: b, rssi_dbm: -60}
          - {receiver: below_the_cut, sender: b, rssi_dbm: -61}
          - {receiver: no_signal, sender: b}
          - {receiver: no_sender, rssi_dbm: -40}
          - {receiver: itself, sender: itself, rssi_dbm: -40}
    expect:
      rows:
        - {receiver: at_the_cut, is_kept: true}
        - {receiver: below_the_cut, is_kept: false}
        - {receiver: no_signal, is_kept: true}
        - {receiver: no_sender, is_kept: false}
        - {receiver: itself, is_kept: false}

  - name: only_a_longer_gap_or_midnight_ends_a_meeting
    model: int_proximity__meetings
    overrides: *defaults
    given:
      - input: ref('int_proximity__sighting_days')
        rows: []
      - input: ref('int_proximity__sightings')
        format: csv
        rows: |
          receiver,sender,seen_at,local_date,is_kept
          a,b,2011-03-01 10:00:00,2011-03-01,true
          a,b,2011-03-01 10:00:00,2011-03-01,true
          b,a,2011-03-01 10:00:00,2011-03-01,true
          b,a,2011-03-01 10:05:00,2011-03-01,true
          a,b,2011-03-01 10:07:00,2011-03-01,false
          a,b,2011-03-01 10:10:00.001,2011-03-01,true
          9,10,2011-03-01 23:57:00,2011-03-01,true
          9,10,2011-03-02 00:02:00,2011-03-02,true
          9,10,2011-03-02 00:03:00,2011-03-02,true
          9,10,2011-03-02 23:55:00,2011-03-02,true
          9,10,2011-03-03 00:00:00.001,2011-03-03,true
    expect:
      format: csv
      rows: |
        imei_1,imei_2,started_at,ended_at,sighting_count,is_continuation
        a,b,2011-03-01 10:00:00,2011-03-01 10:05:00,3,false
        a,b,2011-03-01 10:10:00.001,2011-03-01 10:10:00.001,1,false
        10,9,2011-03-01 23:57:00,2011-03-01 23:57:00,1,false
        10,9,2011-03-02 00:02:00,2011-03-02 00:03:00,2,true
        10,9,2011-03-02 23:55:00,2011-03-02 23:55:00,1,false
        10,9,2011-03-03 00:00:00.001,2011-03-03 00:00:00.001,1,false

  - name: a_node_with_several_devices_names_no_sender
    model: int_proximity__node_devices
    given:
      - input: ref('stg_proximity__registry')
        format: csv
        rows: |
          registry,node,imei
          device_1,listed_twice,a
          device_1,listed_twice,a
          device_1,ambiguous,b
          device_1,ambiguous,c
          deviceID,only_a_label,d
    expect:
      rows:
        - {node: listed_twice, imei: a}

unit_tests:
  - name: each_location_strategy_in_turn
    description: >
      a and b share 7 and 29, and the weaker side of 7 is the stronger; 8 is a chance match of equal
      signals. Only the first of c and d scanned within the meeting, and only the second of e and f.
    model: fct_meetings
    overrides:
      vars: {site_timezone: UTC, location_needs_equal_signal: false, default_location: unknown}
    given: &meetings_and_scans
      - input: ref('int_proximity__meetings')
        format: csv
        rows: |
          imei_1,imei_2,local_date,started_at,ended_at
          a,b,2011-03-01,2011-03-01 10:00,2011-03-01 10:29:59.999
          c,d,2011-03-01,2011-03-01 10:00,2011-03-01 10:30
          e,f,2011-03-01,2011-03-01 10:00,2011-03-01 10:00
          g,h,2011-03-01,2011-03-01 10:00,2011-03-01 10:01
          i,j,2011-03-02,2011-03-02 10:00,2011-03-02 10:01
      - input: ref('int_proximity__scan_readings')
        format: csv
        rows: |
          imei,scanned_at,access_point_id,signal
          a,2011-03-01 10:01,29,90
          b,2011-03-01 10:02,29,30
          a,2011-03-01 10:01,7,10
          a,2011-03-01 10:21,7,41
          b,2011-03-01 10:02,7,40
          a,2011-03-01 10:01,8,5
          b,2011-03-01 10:02,8,5
          a,2011-03-01 10:01,30,99
          c,2011-03-01 10:30,29,20
          c,2011-03-01 10:30,100,20
          c,2011-03-01 10:30,0,80
          c,2011-03-01 10:30:00.001,7,80
          d,2011-03-01 10:10,0,80
          d,2011-03-01 10:10,7,80
          e,2011-03-01 09:59:59.999,7,80
          f,2011-03-01 10:00,5,20
          f,2011-03-01 10:00,1c2d,20
          g,2011-03-01 10:00,0,20
      - input: ref('int_proximity__scan_days')
        rows: [{period: 2011-03-01}]
      - input: ref('place_types')
        rows: [{access_point_id: "7", location: public}, {access_point_id: "29", location: class}]
    expect:
      rows:
        - {imei_1: a, duration_minutes: 29, access_point_id: "7", location: public, location_strategy: shared}
        - {imei_1: c, duration_minutes: 30, access_point_id: "29", location: class, location_strategy: first_device}
        - {imei_1: e, duration_minutes: 0, access_point_id: "5", location: path, location_strategy: second_device}
        - {imei_1: g, duration_minutes: 1, access_point_id: null, location: "", location_strategy: none}
        - {imei_1: i, duration_minutes: 1, access_point_id: null, location: unknown, location_strategy: default}

  - name: equal_signals_and_the_default_location_are_settings
    model: fct_meetings
    overrides:
      vars: {site_timezone: UTC, location_needs_equal_signal: true, default_location: public}
    given: *meetings_and_scans
    expect:
      rows:
        - {imei_1: a, access_point_id: "8", location: path}
        - {imei_1: c, access_point_id: "29", location: class}
        - {imei_1: e, access_point_id: "5", location: path}
        - {imei_1: g, access_point_id: null, location: ""}
        - {imei_1: i, access_point_id: null, location: public}

  - name: every_threshold_of_the_five_relationships
    description: Each date is one case. Device c is not registered, and d is a second device of node Z.
    model: fct_relationships
    given:
      - &no_label_changes {input: ref('int_proximity__label_days'), rows: []}
      - &devices
        input: ref('dim_proximity_devices')
        format: csv
        rows: |
          imei,node_id,node_imei
          a,Z,a
          b,Y,b
          c,,
          d,Z,a
      - input: ref('dim_relationship_types')
        format: csv
        rows: |
          edge_code,in_public,in_class,in_path,duration_test,minutes,count_test,meetings
          f,true,false,false,>,10,>=,2
          c,false,true,false,>,30,>=,1
          sg,false,true,false,>,20,<=,1
          s,true,false,true,<,2,<,2
          fs,true,false,true,<,2,>,1
      - input: ref('fct_meetings')
        format: csv
        rows: |
          local_date,imei_1,imei_2,location,duration_minutes
          2011-03-01,a,b,public,11
          2011-03-01,b,d,public,11
          2011-03-01,a,b,public,10
          2011-03-02,a,b,public,11
          2011-03-02,a,b,public,10
          2011-03-02,a,b,path,11
          2011-03-03,a,b,class,31
          2011-03-04,a,b,class,30
          2011-03-04,a,b,class,21
          2011-03-05,a,b,class,21
          2011-03-05,a,b,class,20
          2011-03-06,a,b,path,1
          2011-03-06,a,b,path,2
          2011-03-06,a,b,class,1
          2011-03-06,a,b,unknown,1
          2011-03-07,a,b,path,1
          2011-03-07,a,b,public,0
          2011-03-08,a,c,class,31
          2011-03-08,a,d,class,31
    expect:
      format: csv
      rows: |
        local_date,edge_code,node_1,node_2,meeting_count,weight
        2011-03-01,f,Z,Y,2,22
        2011-03-03,c,Z,Y,1,31
        2011-03-03,sg,Z,Y,1,31
        2011-03-05,sg,Z,Y,1,21
        2011-03-06,s,Z,Y,1,1
        2011-03-07,fs,Z,Y,2,1

  - name: class_hours_are_local_and_skip_weekends_and_holidays
    model: fct_pair_days
    overrides:
      vars: {site_timezone: Asia/Kolkata, classes_start_hour: 8, classes_end_hour: 18}
    given:
      - *no_label_changes
      - *devices
      - input: ref('day')
        rows: [{day: 2011-03-02, public_holiday: true}]
      - input: ref('fct_meetings')
        format: csv
        rows: |
          local_date,imei_1,imei_2,started_at,ended_at,duration_seconds,location
          2011-03-01,a,b,2011-03-01 02:20,2011-03-01 02:50,1800,class
          2011-03-01,a,b,2011-03-01 12:29,2011-03-01 12:32,180,public
          2011-03-02,a,b,2011-03-02 05:00,2011-03-02 05:01,60,class
          2011-03-05,a,b,2011-03-05 05:00,2011-03-05 05:01,60,unknown
    expect:
      format: csv
      rows: |
        local_date,duration_seconds,class_seconds,public_seconds,outside_class_hours_seconds
        2011-03-01,1980,1800,180,720
        2011-03-02,60,60,0,60
        2011-03-05,60,0,0,60

  - name: a_meeting_over_midnight_counts_once_in_the_study
    model: fct_pairs
    given:
      - input: ref('fct_pair_days')
        format: csv
        rows: |
          local_date,node_1,node_2,meeting_count,continuation_count,sighting_count,duration_seconds,public_seconds
          2011-03-01,a,b,2,0,5,300,100
          2011-03-02,a,b,1,1,2,100,0
          2011-03-02,a,c,1,0,1,0,0
    expect:
      rows:
        - {node_2: b, meeting_count: 2, sighting_count: 7, days_met: 2, public_share: 0.25}
        - {node_2: c, meeting_count: 1, sighting_count: 1, days_met: 1, public_share: null}

  - name: the_first_list_that_names_a_device_labels_it
    model: dim_proximity_devices
    given:
      - input: ref('stg_proximity__site_secret')
        rows: [{secret: not-a-secret}]
      - input: ref('int_proximity__device_days')
        rows: [{imei: unregistered}]
      - input: ref('participants')
        rows: [{imei: a, label: Own}, {imei: b}]
      - input: ref('int_proximity__labels')
        format: csv
        rows: |
          imei,label,label_source,priority,is_registry
          a,Own,participants,1,false
          a,1,deviceID,2,true
          b,,participants,1,false
          b,3,deviceID,2,true
          b,2,deviceID,2,true
          b,0,device_1,3,true
          c,2,device_1,3,true
    expect:
      format: csv
      rows: |
        imei,node_id,node_imei,label_source,has_label_conflict
        a,Own,a,participants,false
        b,2,b,deviceID,true
        c,2,b,device_1,false
        unregistered,,,none,false

  - name: the_scan_interval_is_not_the_time_between_readings_of_one_scan
    model: fct_sighting_days
    given:
      - input: ref('int_proximity__sighting_days')
        rows: []
      - input: ref('int_proximity__sightings')
        format: csv
        rows: |
          local_date,receiver,sender,is_of_another_device,is_kept,seen_at
          2011-03-01,a,b,true,true,2011-03-01 10:00:00
          2011-03-01,a,b,true,true,2011-03-01 10:00:01
          2011-03-01,a,b,true,false,2011-03-01 10:04:01
          2011-03-01,a,b,true,false,2011-03-01 10:04:02
          2011-03-01,a,b,true,true,2011-03-01 10:08:02
          2011-03-01,a,b,true,true,2011-03-01 10:08:03
          2011-03-01,a,b,true,true,2011-03-01 10:12:03
          2011-03-01,a,b,true,true,2011-03-01 10:12:04
          2011-03-01,a,a,false,false,2011-03-01 10:00:00
          2011-03-01,a,,false,false,2011-03-01 10:00:00
    expect:
      rows:
        - {kept_count: 6, weak_count: 2, self_count: 1, no_sender_count: 1, scan_interval_seconds: 240}

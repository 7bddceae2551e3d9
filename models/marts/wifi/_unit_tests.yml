# Unit tests run in every site, so each pins the settings that its expected rows depend on.
unit_tests:
  - name: latest_pull_wins_then_each_tie_break_in_turn
    description: Each device has two lines that differ in one way. The line at radio 1 should win.
    model: fct_sessions
    overrides: &defaults
      vars:
        site_timezone: UTC
        overlong_session_hours: 24
        pull_interval_minutes: 5
        max_devices_per_person: 5
        stay_gap_minutes: 10
        contact_minutes: 10
        visit_gap_minutes: 10
        max_transit_minutes: 60
    given:
      - input: ref('int_wifi__lines')
        format: csv
        rows: |
          client_id,radio_id,started_at,pulled_at,latest_pull_in_pack,ended_at,rssi_dbm,logs_end
          1,1,2025-03-03 10:00,2025-03-03 10:10,2025-03-03 10:10,,-70,true
          1,2,2025-03-03 10:00,2025-03-03 10:05,2025-03-03 10:05,2025-03-03 10:04,-50,true
          2,1,2025-03-03 10:00,,,2025-03-03 10:01,-70,true
          2,2,2025-03-03 10:00,2025-03-03 10:30,2025-03-03 10:30,2025-03-03 10:29,-50,true
          3,1,2025-03-03 10:00,2025-03-03 10:05,2025-03-03 10:05,2025-03-03 10:02,-70,true
          3,2,2025-03-03 10:00,2025-03-03 10:05,2025-03-03 10:05,,-50,true
          4,1,2025-03-03 10:00,,,2025-03-03 10:03,-70,true
          4,2,2025-03-03 10:00,,,2025-03-05 10:00,-50,true
          5,1,2025-03-03 10:00,,,2025-03-03 10:09,-70,true
          5,2,2025-03-03 10:00,,,2025-03-03 10:08,-50,true
          6,1,2025-03-03 10:00,,,2025-03-03 10:09,-50,true
          6,2,2025-03-03 10:00,,,2025-03-03 10:09,-70,true
          7,1,2025-03-03 10:00,,,2025-03-03 10:09,-50,true
          7,3,2025-03-03 10:00,,,2025-03-03 10:09,-50,true
      - &clients
        input: ref('stg_wifi__clients')
        format: sql
        rows: select n as client_id, 1 as user_key, n as device_key from (values (1), (2), (3), (4), (5), (6), (7)) as ids (n)
      - &radios
        input: ref('stg_wifi__radios')
        rows:
          - {radio_id: 1, access_point_key: 1, access_point: b}
          - {radio_id: 2, access_point_key: 2, access_point: a}
          - {radio_id: 3, access_point_key: 3, access_point: c}
      - {input: ref('int_wifi__file_days'), rows: []}
    expect:
      format: csv
      rows: |
        device_key,access_point_key,ended_at,is_open,has_access_point_conflict
        1,1,2025-03-03 10:10,true,true
        2,1,2025-03-03 10:01,false,true
        3,1,2025-03-03 10:02,false,true
        4,1,2025-03-03 10:03,false,true
        5,1,2025-03-03 10:09,false,true
        6,1,2025-03-03 10:09,false,true
        7,1,2025-03-03 10:09,false,true

  - name: ends_are_inferred_capped_and_flagged
    description: Open with no pull, a clock fault, 24 hours, just over, a capping duration, and a duration alone.
    model: fct_sessions
    overrides: *defaults
    given:
      - input: ref('int_wifi__lines')
        format: csv
        rows: |
          client_id,radio_id,started_at,ended_at,duration_seconds,logs_end
          1,1,2025-03-03 10:00,,,true
          2,1,2025-03-03 10:00,2025-03-03 09:59,,true
          3,1,2025-03-03 10:00,2025-03-04 10:00,,true
          4,1,2025-03-03 10:00,2025-03-04 10:00:01,,true
          5,1,2025-03-03 10:00,2025-04-01 10:00,11,true
          6,1,2025-03-03 10:00,2025-03-03 10:01,600,true
          7,1,2025-03-03 10:00,,90,false
      - *clients
      - *radios
      - {input: ref('int_wifi__file_days'), rows: []}
    expect:
      format: csv
      rows: |
        device_key,duration_seconds,is_open,is_overlong,has_clock_fault,has_access_point_conflict
        1,0,true,false,false,false
        2,0,false,false,true,false
        3,86400,false,false,false,false
        4,86401,false,true,false,false
        5,11,false,false,false,false
        6,60,false,false,false,false
        7,90,false,false,false,false

  - name: local_starts_follow_daylight_saving
    description: A skipped time moves forward, a repeated one is the later, and a UTC one stays.
    model: stg_wifi__packs
    overrides: &new_york
      vars: {site_timezone: America/New_York}
    given:
      - input: source('wifi', 'wifi_sessions')
        format: csv
        rows: |
          client_id,started_at,is_local
          1,2025-03-09 02:30,true
          2,2025-11-02 01:30,true
          3,2025-11-02 01:30,false
    expect:
      format: csv
      rows: |
        client_id,started_at,local_date
        1,2025-03-09 07:30,2025-03-09
        2,2025-11-02 06:30,2025-11-02
        3,2025-11-02 01:30,2025-11-01

  - name: an_end_from_2099_12_31_on_is_no_end
    model: int_wifi__lines
    overrides: *new_york
    given:
      - input: ref('stg_wifi__packs')
        format: sql
        rows: |
          select
              client_id, 1 as radio_id, start as logged_started_at, start as started_at,
              date '2025-11-01' as local_date, true as is_local, true as logs_end, start as latest_pull_in_pack,
              array[cast(
                  row(1, start, ended_at, null, null)
                  as row(file_id integer, pulled_at timestamp, ended_at timestamp, duration double, rssi integer)
              )] as lines
          from (
              values
              (1, timestamp '2025-11-01', timestamp '2099-12-31'),
              (2, timestamp '2025-11-01', timestamp '2025-11-03')
          ) as packs (client_id, start, ended_at)
    expect:
      rows:
        - {client_id: 1, ended_at: null}
        - {client_id: 2, ended_at: "2025-11-03 05:00:00"}

  - name: patterns_fill_their_templates
    model: int_wifi__access_point_matches
    given:
      - input: ref('stg_wifi__radios')
        rows:
          - {access_point_key: 1, access_point: SCI-02, path: North > SCI}
          - {access_point_key: 2, access_point: not SCI-02}
      - input: ref('access_point_patterns')
        rows:
          - {rule: name, field: name, pattern: '([A-Z]+)-(\d+)', building: '\1', floor: '\2'}
          - {rule: path, field: path, pattern: (.*)>(.*), area: '\1', building: '\2'}
    expect:
      rows:
        - {access_point_key: 1, rule: name, area: null, building: SCI, floor: "02"}
        - {access_point_key: 1, rule: path, area: North, building: SCI, floor: null}

  - name: a_row_with_no_path_stands_for_any_path
    model: int_wifi__listed_access_points
    given:
      - input: ref('stg_wifi__radios')
        rows:
          - {access_point_key: 1, access_point: a, path: p}
          - {access_point_key: 2, access_point: a, path: q}
          - {access_point_key: 3, access_point: b, path: p}
      - input: ref('ap')
        rows:
          - {name: a, building: ANY}
          - {name: a, path: q, building: EXACT}
          - {name: spare, building: STORE}
    expect:
      rows:
        - {name: a, path: p, building: ANY, is_listed: true, is_seen: true}
        - {name: a, path: q, building: EXACT, is_listed: true, is_seen: true}
        - {name: b, path: p, building: null, is_listed: false, is_seen: true}
        - {name: spare, path: null, building: STORE, is_listed: true, is_seen: false}

  - name: access_points_resolve_by_seed_then_name_then_path
    model: dim_access_points
    given:
      - input: ref('int_wifi__listed_access_points')
        rows: [{access_point_key: 1, building: SEED}, {access_point_key: 2}, {access_point_key: 3}, {access_point_key: 4}]
      - input: ref('int_wifi__access_point_matches')
        format: csv
        rows: |
          access_point_key,rule,priority,field,area,building,floor
          1,name,1,name,,SCI,1
          2,name,1,name,,sci,02
          2,path,2,path,North,LIB,3
          3,path,2,path,North,LIB,3
      - input: ref('stg_wifi__buildings')
        rows: [{building_key: SCI, description: Science}]
    expect:
      format: csv
      rows: |
        access_point_key,area,building_key,floor_key,description,resolved_by_name,rule_log,is_resolved
        1,,SEED,,,false,ap.csv,true
        2,North,SCI,SCI-2,Science,true,name; area from path,true
        3,North,LIB,LIB-3,,false,path,true
        4,,,,,false,unresolved,false

  - name: unlisted_names_get_a_row
    model: dim_ssids
    given:
      - {input: ref('ssid'), rows: [{name: campus}, {name: retired}]}
      - {input: ref('stg_wifi__radios'), rows: [{ssid: campus}, {ssid: pop-up}, {ssid: null}]}
    expect:
      rows:
        - {name: campus, is_listed: true, is_seen: true}
        - {name: retired, is_listed: true, is_seen: false}
        - {name: pop-up, is_listed: false, is_seen: true}
        - {name: null, is_listed: false, is_seen: true}

  - name: days_count_their_missing_hours
    description: The calendar has no holes, Sunday is 1, and a day logged without pulls has no pull count.
    model: dim_days
    given:
      - input: ref('int_wifi__slots')
        format: csv
        rows: |
          local_date,hour_started_at,has_session,has_pull,is_covered,is_logged_without_pulls
          2025-03-02,2025-03-02 00:00,true,true,true,false
          2025-03-02,2025-03-02 00:00,false,false,false,false
          2025-03-02,2025-03-02 01:00,true,false,false,false
          2025-03-02,2025-03-02 02:00,false,false,false,false
          2025-03-03,2025-03-03 00:00,true,false,true,true
      - {input: ref('int_wifi__session_slots'), rows: []}
      - {input: ref('day'), rows: [{day: 2025-03-05}]}
    expect:
      format: csv
      rows: |
        day,dow_number,dow_char,number_of_missing_hours,pull_hours_missing,uncovered_hours,is_listed
        2025-03-02,1,Sun,1,2,0.75,false
        2025-03-03,2,Mon,0,,0,false
        2025-03-04,3,Tue,,,,false
        2025-03-05,4,Wed,,,,true

  - name: sessions_touch_slots_half_open_and_overlong_ones_none
    model: int_wifi__session_slots
    overrides: *defaults
    given:
      - input: ref('fct_sessions')
        rows:
          - {started_at: "2025-03-03 23:50:00", ended_at: "2025-03-04 00:15:00", is_overlong: false}
          - {started_at: "2025-03-03 10:00:00", ended_at: "2025-03-09 10:00:00", is_overlong: true}
    expect:
      format: csv
      rows: |
        slot_started_at,local_date,has_session,session_count
        2025-03-03 10:00,2025-03-03,false,1
        2025-03-03 23:45,2025-03-03,true,1
        2025-03-04 00:00,2025-03-04,true,0

  - name: a_device_is_a_person_without_an_account_of_its_own
    model: int_wifi__device_days
    overrides:
      vars: {max_devices_per_person: 2}
    given:
      - input: ref('fct_sessions')
        format: csv
        rows: |
          local_date,user_key,device_key,is_overlong
          2025-03-03,1,1,false
          2025-03-03,1,2,false
          2025-03-04,1,1,false
          2025-03-04,1,2,false
          2025-03-04,1,3,true
          2025-03-03,2,4,false
          2025-03-03,3,5,false
      - input: ref('stg_wifi__clients')
        rows: [{user_key: 1, username: a}, {user_key: 2, username: guest}, {user_key: 3}]
      - {input: ref('shared_accounts'), rows: [{username: guest}]}
    expect:
      format: csv
      rows: |
        local_date,device_key,person_basis,session_count
        2025-03-03,1,username,1
        2025-03-03,2,username,1
        2025-03-04,1,too many devices,1
        2025-03-04,2,too many devices,1
        2025-03-04,3,too many devices,0
        2025-03-03,4,listed as shared,1
        2025-03-03,5,no username,1

  - name: the_device_that_moves_most_is_followed
    model: fct_person_devices
    given:
      - input: ref('int_wifi__device_days')
        format: csv
        rows: |
          person_key,device_key,access_point_count,session_count,person_basis
          1,1,1,9,username
          1,2,2,2,username
          2,1,2,2,username
          2,2,2,3,username
          3,1,2,2,username
          3,2,2,2,username
          4,1,1,1,username
          5,1,0,0,username
      - input: ref('stg_wifi__clients')
        rows: [{device_key: 1, mac_address: b}, {device_key: 2, mac_address: a}]
    expect:
      format: csv
      rows: |
        person_key,device_key,is_followed,reason
        1,1,false,fewer access points
        1,2,true,most access points
        2,1,false,fewer sessions
        2,2,true,most sessions
        3,1,false,larger address
        3,2,true,smallest address
        4,1,true,only device
        5,1,false,only overlong sessions

  - name: sessions_are_cut_then_joined_into_stays
    description: A gap just under 10 minutes joins; 10 minutes, another access point or midnight does not.
    model: fct_stays
    overrides: *defaults
    given:
      - input: ref('fct_sessions')
        format: csv
        rows: |
          user_key,device_key,access_point_key,started_at,ended_at,local_date,is_overlong
          1,1,1,2025-03-03 09:00,2025-03-03 09:30,2025-03-03,false
          1,1,1,2025-03-03 09:39:59,2025-03-03 10:00,2025-03-03,false
          1,1,1,2025-03-03 10:10,2025-03-03 18:00,2025-03-03,false
          1,1,3,2025-03-03 11:00,2025-03-09 11:00,2025-03-03,true
          1,2,3,2025-03-03 11:30,2025-03-03 11:40,2025-03-03,false
          1,1,2,2025-03-03 12:00,2025-03-04 09:00,2025-03-03,false
          1,2,2,2025-03-04 00:05,2025-03-04 01:00,2025-03-04,false
      - input: ref('fct_person_devices')
        format: csv
        rows: |
          local_date,person_key,user_key,device_key,is_followed,first_started_at
          2025-03-03,1,1,1,true,2025-03-03 09:00
          2025-03-03,1,1,2,false,2025-03-03 11:30
          2025-03-04,1,1,2,true,2025-03-04 00:05
    expect:
      format: csv
      rows: |
        access_point_key,started_at,ended_at,session_count
        1,2025-03-03 09:00,2025-03-03 10:00,2
        1,2025-03-03 10:10,2025-03-03 12:00,1
        2,2025-03-03 12:00,2025-03-04 00:05,1
        2,2025-03-04 00:05,2025-03-04 01:00,1

  - name: a_contact_is_an_overlap_of_more_than_ten_minutes
    description: Exactly 10 minutes is none. Equal starts give one row, and midnight does not cut. Person 6 is on 5's device.
    model: fct_contacts
    overrides: *defaults
    given:
      - input: ref('fct_stays')
        format: csv
        rows: |
          person_key,device_key,access_point_key,started_at,ended_at,local_date
          1,1,1,2025-03-03 10:00,2025-03-03 11:00,2025-03-03
          2,2,1,2025-03-03 10:50,2025-03-03 12:00,2025-03-03
          3,3,1,2025-03-03 11:49:59,2025-03-03 13:00,2025-03-03
          4,4,2,2025-03-03 10:00,2025-03-04 01:00,2025-03-03
          5,5,2,2025-03-03 10:00,2025-03-03 10:30,2025-03-03
          1,1,2,2025-03-04 00:30,2025-03-04 02:00,2025-03-04
          5,5,3,2025-03-04 10:00,2025-03-04 11:00,2025-03-04
          6,5,3,2025-03-04 10:00,2025-03-04 11:00,2025-03-04
    expect:
      format: csv
      rows: |
        person_key_1,person_key_2,started_at,duration_seconds,local_date
        2,3,2025-03-03 11:49:59,601,2025-03-03
        4,5,2025-03-03 10:00,1800,2025-03-03
        1,4,2025-03-04 00:30,1800,2025-03-04

  - name: occupancy_counts_each_level_and_leaves_gaps_unknown
    description: One person moves between two access points within a slot, and is one person on the site.
    model: fct_occupancy
    overrides: *defaults
    given:
      - input: ref('int_wifi__slots')
        rows:
          - {local_date: 2025-03-03, slot_started_at: "2025-03-03 10:00:00", is_covered: true}
          - {local_date: 2025-03-03, slot_started_at: "2025-03-03 10:15:00", is_covered: false}
      - input: ref('int_wifi__place_days')
        format: csv
        rows: |
          local_date,member_access_point_key,place_key,level,place
          2025-03-03,1,0,site,site
          2025-03-03,2,0,site,site
          2025-03-03,1,1,access_point,a
          2025-03-03,2,2,access_point,b
      - input: ref('fct_stays')
        rows:
          - {person_key: 1, access_point_key: 1, started_at: "2025-03-03 10:00:00", ended_at: "2025-03-03 10:05:00"}
          - {person_key: 1, access_point_key: 2, started_at: "2025-03-03 10:05:00", ended_at: "2025-03-03 10:20:00"}
      - input: ref('int_wifi__device_spans')
        rows:
          - {device_key: 1, access_point_key: 1, started_at: "2025-03-03 10:00:00", ended_at: "2025-03-03 10:15:00"}
          - {device_key: 2, access_point_key: 1, started_at: "2025-03-03 10:00:00", ended_at: "2025-03-03 10:15:00"}
    expect:
      format: csv
      rows: |
        place,slot_started_at,people_count,device_count,people_at_least,devices_at_least
        site,2025-03-03 10:00,1,2,1,2
        a,2025-03-03 10:00,1,2,1,2
        b,2025-03-03 10:00,1,0,1,0
        site,2025-03-03 10:15,,,1,0
        a,2025-03-03 10:15,,,0,0
        b,2025-03-03 10:15,,,1,0

  - name: stays_join_into_visits_that_know_their_origin
    description: An unresolved access point does not break a visit. An hour's walk is a move, and more is not.
    model: fct_building_visits
    overrides: *defaults
    given:
      - input: ref('fct_stays')
        format: csv
        rows: |
          person_key,access_point_key,started_at,ended_at,local_date
          1,1,2025-03-03 09:00,2025-03-03 10:00,2025-03-03
          1,9,2025-03-03 10:00,2025-03-03 10:02,2025-03-03
          1,2,2025-03-03 10:09:59,2025-03-03 11:00,2025-03-03
          1,3,2025-03-03 12:00,2025-03-03 13:00,2025-03-03
          1,1,2025-03-03 14:00:01,2025-03-04 00:30,2025-03-03
          1,1,2025-03-04 00:30,2025-03-04 01:00,2025-03-04
          1,1,2025-03-04 01:10,2025-03-04 02:00,2025-03-04
      - input: ref('int_wifi__place_days')
        rows:
          - {member_access_point_key: 1, level: building, building_key: A}
          - {member_access_point_key: 2, level: building, building_key: A}
          - {member_access_point_key: 3, level: building, building_key: B}
          - {member_access_point_key: 9, level: building}
    expect:
      format: csv
      rows: |
        building_key,started_at,stay_count,is_continuation,origin_building_key
        A,2025-03-03 09:00,2,false,
        B,2025-03-03 12:00,1,false,A
        A,2025-03-03 14:00:01,1,false,
        A,2025-03-04 00:30,1,true,
        A,2025-03-04 01:10,1,false,

  - name: flows_are_counted_by_local_hour_of_arrival
    model: fct_building_flows
    overrides:
      vars: {site_timezone: Asia/Kolkata}
    given:
      - input: ref('fct_building_visits')
        format: csv
        rows: |
          person_key,origin_building_key,building_key,started_at
          1,A,B,2025-03-03 04:29
          1,A,B,2025-03-03 04:30
          1,A,B,2025-03-03 05:29
          2,,B,2025-03-03 05:00
    expect:
      format: csv
      rows: |
        hour_started_at,local_hour,move_count,people_count
        2025-03-03 03:30,9,1,1
        2025-03-03 04:30,10,2,1

# Unit tests run in every site, so each pins the settings that its expected rows depend on.
unit_tests:
  - name: hosts_lose_case_and_default_port_and_paths_are_decoded
    model: stg_usage__web_requests
    overrides:
      vars: {default_web_host: Box.test, caddy_timezone: Asia/Kolkata}
    given:
      - input: source('web', 'web_requests')
        format: csv
        rows: |
          logged_at,has_no_zone,host,path,content_type
          2025-03-03 10:00,false,Kiwix.TEST:443,/content/my%20zim/Caf%C3%A9+1,Text/HTML; charset=utf-8
          2025-03-03 10:00,true,kiwix.test:8080,/bad%FF,
          2025-03-03 10:00,false,,/,
    expect:
      format: csv
      rows: |
        requested_at,host,path,media_type
        2025-03-03 10:00,kiwix.test,/content/my zim/Café+1,text/html
        2025-03-03 04:30,kiwix.test:8080,/bad%FF,
        2025-03-03 10:00,box.test,/,

  - name: a_package_has_the_host_and_zim_of_its_url
    model: int_usage__packages
    given:
      - input: ref('stg_usage__packages')
        format: csv
        rows: |
          entry_number,title,kind,url
          1,Wiki,zim,//Kiwix.test:80/viewer/viewer#wiki/A/Home
          2,Wiki,zim,http://other.test/content/wiki/A/Home
          3,Notes,files,//notes.test/start/
          4,Twin,app,//notes.test/
          5,Lost,zim,//kiwix.test/
          6,Odd,book,//odd.test/
    expect:
      format: csv
      rows: |
        entry_number,host,zim,skipped_because
        1,kiwix.test,wiki,
        2,other.test,wiki,
        3,notes.test,,
        4,notes.test,,an earlier entry has the same address
        5,kiwix.test,,its url has neither /viewer#NAME nor /content/NAME
        6,odd.test,,"its kind is not zim, app or files"

  - name: what_is_not_listed_becomes_a_package_unless_it_is_a_probe
    model: int_usage__destinations
    given:
      - input: ref('stg_usage__web_requests')
        rows:
          - {host: kiwix.test, zim: wiki_2024-01}
          - {host: kiwix.test, zim: wiki_2025-06}
          - {host: kiwix.test, zim: atlas_2023-11}
          - {host: kiwix.test, zim: ""}
          - {host: notes.test, zim: drafts}
          - {host: new.test, zim: ""}
          - {host: probe.test, zim: ""}
      - input: ref('int_usage__packages')
        rows:
          - {title: Wiki, kind: zim, host: kiwix.test, zim: wiki_2024-01}
          - {title: Notes, kind: files, host: notes.test, home_path: /start}
      - {input: ref('connectivity_probes'), rows: [{address: probe.test}]}
    expect:
      rows:
        - {host: kiwix.test, package: Wiki, home_path: /content/wiki_2024-01}
        - {host: kiwix.test, package: Wiki, home_path: /content/wiki_2025-06}
        - {host: kiwix.test, package: atlas, home_path: /content/atlas_2023-11}
        - {host: kiwix.test, package: null, home_path: ""}
        - {host: notes.test, package: Notes, home_path: /start}
        - {host: new.test, package: new.test, home_path: ""}
        - {host: probe.test, package: null, home_path: ""}

  - name: pages_and_home_visits_are_answered_gets
    model: int_usage__requests
    overrides: &utc
      vars: {site_timezone: UTC, nmon_timezone: UTC}
    given:
      - input: ref('stg_usage__web_requests')
        format: csv
        rows: |
          file_id,logged_date,host,zim,method,path,status,media_type
          1,2025-03-03,h,w,GET,/content/w,302,
          1,2025-03-03,h,w,HEAD,/content/w/,302,
          1,2025-03-03,h,w,GET,/content/w/,404,text/html
          1,2025-03-03,h,w,GET,/content/w/A/Node.js,200,text/html
          1,2025-03-03,h,w,GET,/content/w/A/St._Louis,304,
          1,2025-03-03,h,w,GET,/content/w/app.JS,304,
          1,2025-03-03,h,w,GET,/content/w/book,200,application/pdf
          1,2025-03-03,h,w,GET,/content/w/picture,200,image/png
          1,2025-03-03,h,w,POST,/content/w/form,200,text/html
          1,2025-03-03,h,w,GET,/probe.html,200,text/html
      - {input: ref('stg_usage__web_logs'), rows: [{file_id: 1}]}
      - input: ref('int_usage__destinations')
        rows:
          - {logged_date: 2025-03-03, host: h, zim: w, package: W, root_path: /content/w, home_path: /content/w}
      - {input: ref('connectivity_probes'), rows: [{address: /probe.html}]}
      - {input: ref('asset_extensions'), rows: [{extension: js}]}
    expect:
      format: csv
      rows: |
        path,package,page,is_home_visit
        /content/w,W,,true
        /content/w/,W,,false
        /content/w/,W,,false
        /content/w/A/Node.js,W,A/Node.js,false
        /content/w/A/St._Louis,W,A/St._Louis,false
        /content/w/app.JS,W,,false
        /content/w/book,W,book,false
        /content/w/picture,W,,false
        /content/w/form,W,,false
        /probe.html,,,false

  - name: sections_and_shared_files_are_counted
    model: int_usage__web_counts
    given:
      - input: ref('int_usage__requests')
        format: csv
        rows: |
          package,page,ident,method,path,status,files_added,files_deleted
          W,A/b/c,,,,,9,
          W,top,,,,,,
          E,,edupi.offspot.kiwix.org,POST,/api/documents/,201,,
          E,,edupi.offspot.kiwix.org,POST,/api/documents/,400,,
          E,,edupi.offspot.kiwix.org,DELETE,/api/documents/7/,204,,
          E,,edupi.offspot.kiwix.org,DELETE,/api/documents/,204,,
          F,,file-manager.offspot.kiwix.org,POST,/,200,3,2
          ,,,,,,,
    expect:
      rows:
        - {indicator: requests, subject: "", detail: "", value: 8}
        - {indicator: pages_opened, subject: "", detail: "", value: 2}
        - {indicator: package_pages_opened, subject: W, detail: "", value: 2}
        - {indicator: section_pages_opened, subject: W, detail: A, value: 1}
        - {indicator: page_visits, subject: W, detail: A/b/c, value: 1}
        - {indicator: page_visits, subject: W, detail: top, value: 1}
        - {indicator: shared_files_created, subject: E, detail: "", value: 1}
        - {indicator: shared_files_deleted, subject: E, detail: "", value: 1}
        - {indicator: shared_files_created, subject: F, detail: "", value: 3}
        - {indicator: shared_files_deleted, subject: F, detail: "", value: 2}
        - {indicator: usage_minutes, subject: "", detail: "", value: null}
        - {indicator: package_usage_minutes, subject: W, detail: "", value: null}
        - {indicator: package_usage_minutes, subject: E, detail: "", value: null}
        - {indicator: package_usage_minutes, subject: F, detail: "", value: null}

  - name: usage_slots_start_at_the_hours_first_request
    description: Each row is one minute. The subject lists them, and minute 9 of the first is folded.
    model: int_usage__log_hours
    overrides: *utc
    given:
      - input: ref('int_usage__log_counts')
        format: sql
        rows: |
          select
              's' as site, 'web' as feed, cast(null as timestamp) as hour_started_at,
              cast(null as date) as local_date, indicator, subject, '' as detail,
              cast(null as bigint) as value, cast(power(2, minute) as bigint) as active_minutes
          from (values
              ('usage_minutes', '9 11', 11),
              ('usage_minutes', '9 11 26 30', 9), ('usage_minutes', '9 11 26 30', 11),
              ('usage_minutes', '9 11 26 30', 26), ('usage_minutes', '9 11 26 30', 30),
              ('usage_minutes', '0 59', 0), ('usage_minutes', '0 59', 59),
              ('uptime_minutes', '4 4 5', 4), ('uptime_minutes', '4 4 5', 4), ('uptime_minutes', '4 4 5', 5)
          ) as minutes (indicator, subject, minute)
      - input: ref('stg_usage__folded_minutes')
        rows: [{file_id: 1, indicator: usage_minutes, subject: 9 11, active_minutes: 512}]
      - {input: ref('int_usage__logs'), rows: [{file_id: 1, site: s, feed: web}]}
      - {input: ref('int_usage__log_changes'), rows: []}
    expect:
      rows:
        - {subject: 9 11, value: 10}
        - {subject: 9 11 26 30, value: 30}
        - {subject: 0 59, value: 20}
        - {subject: 4 4 5, value: 2}

  - name: nmon_tags_tell_the_two_passes_of_a_repeated_hour_apart
    description: Recording 2 stops in the first pass. Recording 3 begins in that hour and never steps back.
    model: int_usage__nmon_snapshots
    overrides:
      vars: {site_timezone: UTC, nmon_timezone: Europe/Berlin}
    given:
      - input: ref('stg_usage__nmon_snapshots')
        format: csv
        rows: |
          file_id,tag,logged_at,previous_logged_at
          1,1,2024-10-27 02:30,
          1,2,2024-10-27 02:30,2024-10-27 02:30
          1,3,2024-10-27 03:30,2024-10-27 02:30
          2,2,2024-10-27 02:10,2024-10-27 01:10
          3,1,2024-10-27 02:50,
      - input: ref('stg_usage__nmon_recordings')
        rows:
          - {file_id: 1, host: a, interval_seconds: 3600}
          - {file_id: 2, host: b, interval_seconds: 3600}
          - {file_id: 3, host: c, interval_seconds: 3600}
      - {input: ref('stg_audit__files'), rows: [{file_id: 1}, {file_id: 2}, {file_id: 3}]}
    expect:
      format: csv
      rows: |
        file_id,taken_at,observed_seconds
        1,2024-10-27 00:30,1
        1,2024-10-27 01:30,3600
        1,2024-10-27 02:30,3600
        2,2024-10-27 00:10,3600
        3,2024-10-27 01:50,1

  - name: nmon_levels_are_weighed_by_time_without_loopback_or_partitions
    model: int_usage__nmon_counts
    overrides: *utc
    given:
      - input: ref('int_usage__nmon_snapshots')
        format: csv
        rows: |
          file_id,tag,logged_date,taken_at,running_since,observed_seconds
          1,1,2025-03-03,2025-03-03 10:01,2025-03-03 10:00,60
      - {input: ref('stg_usage__nmon_snapshots'), rows: [{file_id: 1, tag: 1, logged_date: 2025-03-03}]}
      - input: ref('stg_usage__nmon_readings')
        format: csv
        rows: |
          file_id,tag,logged_date,section,name,value
          1,1,2025-03-03,CPU_ALL,User%,10.5
          1,1,2025-03-03,CPU_ALL,Sys%,4.5
          1,1,2025-03-03,CPU_ALL,Idle%,85
          1,1,2025-03-03,MEM,memtotal,1000
          1,1,2025-03-03,MEM,memfree,100
          1,1,2025-03-03,MEM,cached,200
          1,1,2025-03-03,NET,lo-read-KB/s,9
          1,1,2025-03-03,NET,br-0-read-KB/s,2
          1,1,2025-03-03,DISKREAD,sda,3
          1,1,2025-03-03,DISKREAD,sda1,3
          1,1,2025-03-03,DISKREAD,mmcblk0p2,3
          1,1,2025-03-03,DISKREAD,hdisk1,4
    expect:
      rows:
        - {indicator: cpu_busy_percent_seconds, detail: "", value: 900, active_minutes: null}
        - {indicator: cpu_observed_seconds, detail: "", value: 60, active_minutes: null}
        - {indicator: memory_total_mb_seconds, detail: "", value: 60000, active_minutes: null}
        - {indicator: memory_free_mb_seconds, detail: "", value: 18000, active_minutes: null}
        - {indicator: network_read_kb, detail: br-0, value: 120, active_minutes: null}
        - {indicator: disk_read_kb, detail: sda, value: 180, active_minutes: null}
        - {indicator: disk_read_kb, detail: hdisk1, value: 240, active_minutes: null}
        - {indicator: monitored_seconds, detail: "", value: 60, active_minutes: null}
        - {indicator: uptime_minutes, detail: "", value: null, active_minutes: 3}

  - name: wifi_time_is_split_at_local_hours_without_overlong_sessions
    model: int_usage__wifi_hours
    overrides:
      vars: {site_timezone: Asia/Kolkata}
    given:
      - input: ref('fct_sessions')
        format: csv
        rows: |
          access_point_key,started_at,ended_at,is_overlong
          1,2025-03-03 10:20,2025-03-03 11:30,false
          1,2025-03-03 10:20,2025-03-05 10:20,true
      - {input: ref('dim_access_points'), rows: [{access_point_key: 1, building_key: LIB}]}
    expect:
      format: csv
      rows: |
        hour_started_at,indicator,subject,value
        2025-03-03 09:30,wifi_sessions,LIB,1
        2025-03-03 09:30,wifi_connected_seconds,LIB,600
        2025-03-03 10:30,wifi_connected_seconds,LIB,3600

  - name: a_meeting_across_midnight_counts_once
    model: int_usage__meeting_hours
    overrides: *utc
    given:
      - input: ref('fct_meetings')
        rows:
          - {started_at: "2025-03-03 23:50:00", location: public, is_continuation: false}
          - {started_at: "2025-03-04 00:01:00", location: public, is_continuation: true}
    expect:
      rows: [{hour_started_at: "2025-03-03 23:00:00", subject: public, value: 1}]

  - name: hours_are_kept_from_a_year_before_the_seventh_latest_date
    model: int_usage__retention
    given:
      - input: ref('int_usage__days')
        format: csv
        rows: |
          site,local_date
          a,2023-02-28
          a,2023-03-01
          a,2024-03-01
          a,2030-01-01
          a,2030-01-02
          a,2030-01-03
          a,2030-01-04
          a,2030-01-05
          a,2030-01-06
          b,2001-01-01
    expect:
      format: csv
      rows: |
        local_date,is_kept
        2023-02-28,false
        2023-03-01,true
        2024-03-01,true
        2030-01-01,true
        2030-01-02,true
        2030-01-03,true
        2030-01-04,true
        2030-01-05,true
        2030-01-06,true
        2001-01-01,true

  - name: a_later_export_owns_its_range_for_the_feeds_that_it_carries
    model: int_usage__imported_rows
    given:
      - input: ref('int_usage__standing_exports')
        format: csv
        rows: |
          file_id,site,export_number,first_hour_at,last_hour_at,includes_devices
          9,a,1,2025-03-03 08:00,2025-03-03 12:00,true
          5,a,2,2025-03-03 10:00,2025-03-03 11:00,false
      - input: ref('stg_usage__exported_rows')
        format: csv
        rows: |
          file_id,site,feed,first_hour_at,last_hour_at,value
          9,a,web,2025-03-03 09:00,2025-03-03 09:00,1
          9,a,web,2025-03-03 10:00,2025-03-03 10:00,2
          9,a,web,2025-03-03 11:00,2025-03-03 11:00,3
          9,a,wifi,2025-03-03 11:00,2025-03-03 11:00,4
          9,a,web,2025-03-03 12:00,2025-03-03 12:00,5
          5,a,web,2025-03-03 10:00,2025-03-03 10:00,6
      - {input: ref('int_usage__cut_totals'), rows: []}
    expect:
      rows: [{value: 1}, {value: 4}, {value: 5}, {value: 6}]

  - name: a_folded_total_is_cut_by_a_later_range_that_holds_only_some_of_its_hours
    model: int_usage__cut_totals
    given:
      - input: ref('int_usage__standing_exports')
        format: csv
        rows: |
          file_id,site,export_number,first_hour_at,last_hour_at,includes_devices
          9,a,1,2024-01-01,2025-12-01,false
          5,a,2,2024-12-19,2026-01-01,false
      - input: ref('stg_usage__exported_rows')
        format: csv
        rows: |
          file_id,site,feed,is_folded,first_hour_at,last_hour_at,detail
          9,a,web,true,2024-01-01,2024-12-18,before
          9,a,web,true,2024-01-01,2024-12-19,cut
          9,a,web,true,2024-12-19,2024-12-31,within
    expect:
      rows: [{detail: cut}]

  - name: an_export_of_a_site_that_is_kept_here_does_not_stand
    model: int_usage__standing_exports
    overrides:
      vars: {site_name: hub}
    given:
      - input: ref('stg_usage__exports')
        rows: [{file_id: 1, site: hub}, {file_id: 1, site: logged}, {file_id: 1, site: far}]
      - {input: ref('stg_audit__files'), rows: [{file_id: 1}]}
      - {input: ref('stg_usage__web_logs'), rows: [{site: logged}]}
      - {input: ref('stg_usage__nmon_recordings'), rows: []}
    expect:
      rows: [{site: far}]

  - name: a_recording_can_change_the_days_on_both_sides_of_it
    model: int_usage__log_changes
    overrides:
      vars: {site_timezone: UTC}
    given:
      - input: ref('int_usage__log_spans')
        format: csv
        rows: |
          file_id,feed,is_folded,first_at,last_at,first_local_date,last_local_date
          1,nmon,false,2025-03-03 23:00,2025-03-03 23:58,2025-03-03,2025-03-03
          1,nmon,false,2025-03-09 00:02,2025-03-09 00:58,2025-03-09,2025-03-09
      - {input: ref('stg_audit__files'), rows: [{file_id: 1}]}
      - {input: ref('int_usage__purge'), rows: []}
    expect:
      rows: [{period: 2025-03-03}, {period: 2025-03-04}, {period: 2025-03-08}, {period: 2025-03-09}]

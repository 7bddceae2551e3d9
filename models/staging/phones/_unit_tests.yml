unit_tests:
  - name: survey_timings_gain_the_survey_after_the_question
    model: stg_phones__survey_timings
    given:
      - input: source('phones', 'phone_survey_timings')
        rows:
          - {survey_id: S, header: "question id,answer", text: "q1,7"}
          - {survey_id: S, header: "question id,answer", text: User hit submit}
          - {survey_id: '\1', header: "question id,answer,event", text: ",,submitted"}
    expect:
      rows:
        - {uploaded_header: "question id,survey id,answer", uploaded_text: "q1,S,7"}
        - {uploaded_header: "question id,survey id,answer", uploaded_text: "User hit submit,S"}
        - {uploaded_header: "question id,survey id,answer,event", uploaded_text: ',\1,,submitted'}

  - name: a_calls_time_moves_from_third_place_to_the_front
    model: stg_phones__calls
    given:
      - input: source('phones', 'phone_calls')
        rows:
          - {logged_at: "2023-11-14 22:13:20", text: "h1,Missed Call,1700000000000,0"}
          - {logged_at: "2023-11-14 22:13:21", text: ",Incoming Call,1700000001000,12"}
    expect:
      rows:
        - {utc_time: "2023-11-14 22:13:20", uploaded_text: "h1,Missed Call,0"}
        - {utc_time: "2023-11-14 22:13:21", uploaded_text: ",Incoming Call,12"}

  - name: identifiers_take_the_time_of_their_name
    model: stg_phones__identifiers
    given:
      - input: source('phones', 'phone_identifiers')
        rows:
          - {named_at: "2023-11-14 22:13:20", text: "ab12cd34,none,iPhone14,5,2.4"}
    expect:
      rows:
        - {utc_time: "2023-11-14 22:13:20", uploaded_text: "ab12cd34,none,iPhone14,5,2.4"}

  - name: every_network_of_a_scan_takes_the_time_of_its_name
    model: stg_phones__wifi
    given:
      - input: source('phones', 'phone_wifi')
        rows:
          - {file_id: 1, named_at: "2023-11-14 22:13:20.123", text: "m1,2412,-50"}
          - {file_id: 1, named_at: "2023-11-14 22:13:20.123", text: "last,5180,-70"}
          - {file_id: 2, named_at: "2023-11-14 22:18:20", text: "m1,2412,-50"}
    expect:
      rows:
        - {utc_time: "2023-11-14 22:13:20.123", uploaded_text: "m1,2412,-50"}
        - {utc_time: "2023-11-14 22:13:20.123", uploaded_text: "last,5180,-70"}
        - {utc_time: "2023-11-14 22:18:20", uploaded_text: "m1,2412,-50"}

  - name: the_app_log_gains_its_creation_and_times_and_loses_debugging
    model: stg_phones__app_log
    given:
      - input: source('phones', 'phone_app_log')
        format: sql
        rows: |
          select 'p1' as participant_id, * from (
              values
              (1, timestamp '2023-11-14 22:13:20', null, array['early']),
              (3, timestamp '2023-11-14 22:13:21', '1700000001000 service started', array[
                  'no stamp', 'bluetooth Failure 1', 'our not-quite-race-condition', 'accelSensorManager x',
                  'a sessionactivity tried to clear the app'
              ]),
              (9, timestamp '2023-11-14 22:13:25', '1700000005000,wifi is off, again', null),
              (10, timestamp '2023-11-14 22:13:26', '1700000006000 bluetooth Failure', null)
          ) as records (line_number, logged_at, text, following_lines)
    expect:
      rows:
        - {utc_time: "2023-11-14 22:13:20", uploaded_text: New app log file created}
        - {utc_time: "2023-11-14 22:13:20", uploaded_text: early}
        - {utc_time: "2023-11-14 22:13:21", uploaded_text: service started}
        - {utc_time: "2023-11-14 22:13:21", uploaded_text: no stamp}
        - {utc_time: "2023-11-14 22:13:25", uploaded_text: "wifi is off, again"}
        - {utc_time: "2023-11-14 22:13:26", uploaded_text: bluetooth Failure}

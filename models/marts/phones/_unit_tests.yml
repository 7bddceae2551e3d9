unit_tests:
  - name: rows_equal_in_participant_time_and_text_are_one_and_follow_their_own_header
    model: fct_gyro
    given:
      - input: ref('int_phones__lines')
        format: csv
        rows: |
          participant_id,stream,utc_time,uploaded_header,uploaded_text
          a,gyro,2023-11-14 22:13:20.001,"accuracy,x,y,z","3,1.0,2,3"
          a,gyro,2023-11-14 22:13:20.001,"accuracy,x,y,z","3,1.0,2,3"
          a,gyro,2023-11-14 22:13:20.001,"accuracy,x,y,z","3,1.00,2,3"
          b,gyro,2023-11-14 22:13:20.001,"accuracy,x,y,z","3,1.0,2,3"
          a,gyro,2023-11-14 22:13:20.002,"x,y,z","4,5,6"
          a,gyro,2023-11-14 22:13:20.003,"z,extra,y,x","9,0,8,7"
          a,accelerometer,2023-11-14 22:13:20.004,"accuracy,x,y,z","3,1.0,2,3"
      - &no_changes {input: ref('int_phones__file_hours'), rows: []}
    expect:
      format: csv
      rows: |
        timestamp,participant_id,accuracy,x,z,uploaded_text
        1700000000001,a,3,1,3,"3,1.0,2,3"
        1700000000001,a,3,1,3,"3,1.00,2,3"
        1700000000001,b,3,1,3,"3,1.0,2,3"
        1700000000002,a,,4,6,"4,5,6"
        1700000000003,a,,7,9,"9,0,8,7"

  - name: the_comma_in_an_iphones_model_belongs_to_the_model
    model: fct_identifiers
    given:
      - input: ref('int_phones__lines')
        format: csv
        rows: |
          stream,uploaded_header,uploaded_text
          identifiers,"manufacturer,model,beiwe_version","Apple,iPhone14,5,2.4"
          identifiers,"manufacturer,model,beiwe_version","Google,Pixel 8,3.6"
      - *no_changes
    expect:
      rows:
        - {manufacturer: Apple, model: "iPhone14,5", beiwe_version: "2.4"}
        - {manufacturer: Google, model: Pixel 8, beiwe_version: "3.6"}

  - name: an_upload_and_its_download_are_one_submission
    description: File 2 is the download of file 1. File 3 has other answers in the same second.
    model: fct_survey_answers
    given:
      - input: ref('stg_phones__survey_answers')
        format: csv
        rows: |
          file_id,line_number,participant_id,survey_id,utc_time,uploaded_header,uploaded_text
          1,2,a,S,2023-11-14 22:13:20.5,"question id,answer","q2,yes"
          1,3,a,S,2023-11-14 22:13:20.5,"question id,answer","q1,no"
          2,2,a,S,2023-11-14 22:13:20,"question id,answer","q2,yes"
          2,4,a,S,2023-11-14 22:13:20,"question id,answer","q1,no"
          3,2,a,S,2023-11-14 22:13:20,"question id,answer","q2,yes, twice"
      - *no_changes
    expect:
      format: csv
      rows: |
        timestamp,submission_number,answer_number,question_id,answer
        1700000000500,1,1,q2,yes
        1700000000500,1,2,q1,no
        1700000000000,2,1,q2,"yes, twice"

  - name: an_address_names_one_participant_and_the_seed_overrules
    model: dim_phone_addresses
    given:
      - input: ref('phone_addresses')
        rows:
          - {hashed_mac: lent, participant_id: z}
      - input: ref('fct_identifiers')
        format: csv
        rows: |
          participant_id,hashed_mac
          a,own
          a,own
          b,shared
          c,shared
          d,none
          e,null_data
          f,lent
          g,ssssssssssssssssssssssssssssssssssssssssssssssssssssssssssssssssssssssssssssssssssssss==
    expect:
      rows:
        - {hashed_mac: own, participant_id: a, named_by: identifiers}
        - {hashed_mac: lent, participant_id: z, named_by: seed}

  - name: a_day_counts_each_hour_and_stream_once
    model: fct_phone_days
    overrides:
      vars: {site_timezone: UTC}
    given:
      - input: ref('int_phones__local_quarter_hours')
        format: csv
        rows: |
          participant_id,stream,local_date,local_hour_started_at,row_count,last_row_at
          a,gps,2025-03-03,2025-03-03 10:00,2,2025-03-03 10:05
          a,gps,2025-03-03,2025-03-03 10:00,3,2025-03-03 10:50
          a,gyro,2025-03-03,2025-03-03 10:00,5,2025-03-03 10:20
          a,gps,2025-03-03,2025-03-03 12:00,1,2025-03-03 12:00
      - {input: ref('int_phones__changed_days'), rows: []}
    expect:
      rows:
        - {hours_with_data: 2, stream_count: 2, row_count: 11, last_row_at: "2025-03-03 12:00:00"}

unit_tests:
  - name: only_named_addresses_are_sightings
    description: The long address is the app's hash of the text `heard`.
    model: int_phones__sightings
    overrides: &singapore
      vars: {site_timezone: Asia/Singapore}
    given:
      - input: ref('fct_bluetooth')
        format: csv
        rows: |
          participant_id,utc_time,hashed_mac,rssi_dbm
          a,2025-03-03 15:59:59,beacon,-50
          a,2025-03-03 16:00:00,heard,-51
          a,2025-03-03 16:00:00,stranger,-52
      - input: ref('dim_phone_addresses')
        format: csv
        rows: |
          hashed_mac,participant_id,named_by
          beacon,b,seed
          AECVOgjae48J6zC0mRFCCgfbdzOHopLykMSUt27CHsw=,c,identifiers
      - &no_changes {input: ref('int_phones__changed_scan_days'), rows: []}
    expect:
      format: csv
      rows: |
        receiver,sender,local_date,rssi_dbm
        a,b,2025-03-03,-50
        a,c,2025-03-04,-51

  - name: salted_networks_place_nobody
    model: int_phones__scan_readings
    overrides: *singapore
    given:
      - input: ref('fct_wifi')
        format: csv
        rows: |
          participant_id,utc_time,hashed_mac,rssi_dbm
          a,2025-03-03 16:00:00,plain,-50
          a,2025-03-03 16:00:00,null_data,-50
          a,2025-03-03 16:00:00,ssssssssssssssssssssssssssssssssssssssssssssssssssssssssssssssssssssssssssssssssssssss==,-40
      - *no_changes
    expect:
      rows:
        - {imei: a, local_date: 2025-03-04, access_point_id: plain, signal: -50}

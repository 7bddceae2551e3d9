models:
  - name: int_phones__lines
    description: One row per line of a binned stream, after the fixes and with repeats included.
  - name: int_phones__file_hours
    description: >
      One row per stream and UTC hour that a file touches, with a hash of those files. It tells
      each stream's mart which hours to recompute.
  - name: int_phones__quarter_hours
    description: >
      One row per participant, stream and quarter hour with data. These add up to UTC hours, and
      to local hours and dates in any time zone.
  - name: int_phones__local_quarter_hours
    description: One row per participant, stream and quarter hour with data, with its local hour and date.
  - name: int_phones__changed_days
    description: >
      One row per UTC hour with phone data and local date that it touches. It is the `changes` of
      daily models that read phone data.
  - name: int_phones__changed_scan_days
    description: One row per UTC hour with Bluetooth or Wi-Fi scans, stream, and local date that it touches.
  - name: int_phones__sightings
    description: One row per Bluetooth advertisement of a known participant that a phone heard.
  - name: int_phones__scan_readings
    description: One row per network in a phone's Wi-Fi scan whose hash is the same on all phones.
  - name: int_phones__met_participants
    description: One row per participant who scans or can be heard, and who has a meeting.

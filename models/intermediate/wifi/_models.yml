models:
  - name: int_wifi__lines
    description: >
      One row per loaded line, with times in UTC. `ended_at` is null while a session is open.
      `latest_pull_in_pack` is the latest pull among the lines that were packed with this one.
  - name: int_wifi__file_days
    description: One row per loaded file and local date on which it has sessions. It tells which days to recompute.
  - name: int_wifi__session_slots
    description: One row per 15 minutes in which a session starts or is connected, with counts of those that start.
  - name: int_wifi__slots
    description: >
      One row per 15 minutes from the first local date of the log to the last. A slot is covered if a
      pull falls in it (or within `pull_interval_minutes` of its start) or, for files with no pull
      times, if a session starts on its date.
  - name: int_wifi__access_point_matches
    description: One row per access point and pattern that matches its name or path, with the parts found.
  - name: int_wifi__listed_access_points
    description: One row per access point that the log or ap.csv names, with its row of ap.csv if it has one.
  - name: int_wifi__device_days
    description: One row per local date, account and device, with the person that the device belongs to and why.
  - name: int_wifi__device_spans
    description: One row per session that is not overlong, cut where its device's next session starts.
  - name: int_wifi__access_point_days
    description: One row per local date and access point at which a session starts, overlong ones aside.
  - name: int_wifi__places
    description: One row per access point with sessions and level, naming the place that holds it at that level.
  - name: int_wifi__place_days
    description: >
      One row per local date, access point and level, from the access point's first session on. A
      new access point therefore restates no earlier day, and has no occupancy before it existed.

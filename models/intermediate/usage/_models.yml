models:
  - name: int_usage__packages
    description: "One row per entry of seeds/packages.yaml, with its address or why it is skipped."
  - name: int_usage__destinations
    description: One row per logged date, host and ZIM name that was asked for, with its package.
  - name: int_usage__requests
    description: >
      One row per request that is not yet purged, with its package, its page if it opened one, and
      whether it is a home visit.
  - name: int_usage__web_counts
    description: >
      One row per file, logged date, hour, web indicator, subject and detail. It has a value, or for
      minutes a mask.
  - name: int_usage__nmon_snapshots
    description: "One row per nmon snapshot, with its time in UTC and the time that it stands for."
  - name: int_usage__nmon_counts
    description: >
      One row per file, logged date, hour, nmon indicator, subject and detail. It has a value, or
      for uptime a mask.
  - name: int_usage__log_counts
    description: >
      One row per file, logged date, hour, indicator, subject and detail of web logs and nmon. Both
      the hourly indicators and the purge read this, so they cannot disagree.
  - name: int_usage__logs
    description: "One row per web log or nmon recording, with its site."
  - name: int_usage__log_spans
    description: "One row per span of times in a web log or nmon recording, raw or folded."
  - name: int_usage__purge
    description: >
      One row per file and logged date that the latest build purged. Its hook does the folding and
      deleting.
  - name: int_usage__log_changes
    description: One row per span of a log and local date that it can affect.
  - name: int_usage__log_hours
    description: >
      One row per site, hour, indicator, subject and detail of web logs and nmon. Of purged hours it
      has the minutes only.
  - name: int_usage__wifi_hours
    description: "One row per hour, Wi-Fi indicator and building, for all history."
  - name: int_usage__meeting_hours
    description: One row per hour and location at which meetings began, for all history.
  - name: int_usage__phone_hours
    description: "One row per hour and phone stream, for all history."
  - name: int_usage__standing_exports
    description: One row per imported export and site that no later export covers whole, for sites with no data of their own here.
  - name: int_usage__cut_totals
    description: One row per imported folded total of whose hours later exports claim only a part.
  - name: int_usage__imported_rows
    description: One row per imported value or folded total that no later export overrules.
  - name: int_usage__hours
    description: >
      One row per site, hour, indicator, subject and detail of every feed, before retention.
  - name: int_usage__hour_changes
    description: One row per local date and input of `int_usage__hours`.
  - name: int_usage__days
    description: "One row per site, feed and local date with data."
  - name: int_usage__retention
    description: "One row per site, feed and local date with data, and whether its hours are kept."
  - name: int_usage__year_changes
    description: One row per year and input of `fct_folded_indicators`.
  - name: int_usage__period_changes
    description: One row per kept period and day of `fct_indicators` in it.

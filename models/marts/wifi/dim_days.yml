models:
  - name: dim_days
    description: >
      One row per local date, from the first that the log or day.csv has to the last. Counts of
      hours are null outside the log.
    config:
      meta:
        # Without the counts of sessions, which on a quiet day may be one person's.
        aggregate:
          columns: [day, dow_number, dow_char, month_number, month_char, academic_year,
            academic_semester, academic_week, public_holiday, intervention, uncovered_hours,
            hour_count, is_within_log]
    data_tests:
      - unique_key:
          name: dim_days_key
          arguments: {columns: [day]}
      - holds:
          name: log_has_no_known_faults
          description: Controllers are known to make both faults, so they warn and do not fail.
          config: {severity: warn}
          arguments:
            rules:
              no_clock_faults: clock_fault_count = 0
              no_access_point_conflicts: access_point_conflict_count = 0
    columns:
      - name: day
        data_type: date
        description: The local date. Facts join to it by `local_date`.
        constraints: [{type: not_null}]
      - name: dow_number
        data_type: integer
        description: "Day of the week, from 1 for Sunday to 7 for Saturday."
        constraints: [{type: not_null}]
      - name: dow_char
        data_type: varchar
        description: Day of the week in three letters.
        constraints: [{type: not_null}]
      - name: month_number
        data_type: integer
        description: "Month, from 1."
        constraints: [{type: not_null}]
      - name: month_char
        data_type: varchar
        description: Month in three letters.
        constraints: [{type: not_null}]
      - name: academic_year
        data_type: varchar
        description: "Label of the academic year, from day.csv."
      - name: academic_semester
        data_type: varchar
        description: "Label of the semester, from day.csv."
      - name: academic_week
        data_type: varchar
        description: "Label of the week, from day.csv."
      - name: public_holiday
        data_type: boolean
        description: "Whether it is a public holiday, from day.csv."
      - name: intervention
        data_type: varchar
        description: "Measure in force, from day.csv."
      - name: pull_hours_missing
        data_type: bigint
        description: Hours with no pull; null where the log has no pull times.
      - name: number_of_missing_hours
        data_type: bigint
        description: "Hours that no session touches, overlong ones aside."
      - name: uncovered_hours
        data_type: double
        description: "Hours, in quarters, for which occupancy is unknown."
      - name: hour_count
        data_type: bigint
        description: "Hours in the day, which daylight saving makes 23 or 25."
      - name: session_count
        data_type: bigint
        description: Sessions that start on it.
        constraints: [{type: not_null}]
      - name: overlong_session_count
        data_type: bigint
        description: Those of them that are overlong.
        constraints: [{type: not_null}]
      - name: clock_fault_count
        data_type: bigint
        description: Those of them that have a clock fault.
        constraints: [{type: not_null}]
      - name: access_point_conflict_count
        data_type: bigint
        description: Those of them whose lines name different access points.
        constraints: [{type: not_null}]
      - name: is_within_log
        data_type: boolean
        description: Whether it lies between the log's first and last date. Overlong sessions do not extend that range.
        constraints: [{type: not_null}]
      - name: is_listed
        data_type: boolean
        description: Whether day.csv has a row for it.
        constraints: [{type: not_null}]

models:
  - name: rpt_daily_occupancy
    description: >
      One row per local date and building, and one for the site, with the calendar, to compare
      term weeks, holidays and interventions.
    config:
      meta:
        # Without the mean, which would give the sum of a day's withheld slots.
        aggregate:
          columns: [level, place, building_name, local_date, day_of_week, academic_semester,
            academic_week, public_holiday, intervention, peak_people, covered_hours]
          row_filter: level = 'building'
          group_size: peak_people
    data_tests:
      - unique_key:
          name: rpt_daily_occupancy_key
          arguments: {columns: [place_key, local_date]}
    columns:
      - name: level
        data_type: varchar
        description: "`site` or `building`."
      - name: place
        data_type: varchar
        description: "`site`, the building key or `unresolved`."
      - name: place_key
        data_type: bigint
        description: "Key of the place, as in `fct_occupancy`."
      - name: building_name
        data_type: varchar
        description: The building's name.
      - name: local_date
        data_type: date
        description: "The date, in the site's time zone."
      - name: day_of_week
        data_type: varchar
        description: Day of the week in three letters.
      - name: academic_semester
        data_type: varchar
        description: Label of the semester.
      - name: academic_week
        data_type: varchar
        description: Label of the week.
      - name: public_holiday
        data_type: boolean
        description: Whether the date is a public holiday.
      - name: intervention
        data_type: varchar
        description: Measure in force on the date.
      - name: peak_people
        data_type: integer
        description: The most people in any 15 minutes that the log covers.
      - name: mean_people
        data_type: double
        description: The mean number of people over those slots.
      - name: covered_hours
        data_type: double
        description: Hours of the day that the log covers.

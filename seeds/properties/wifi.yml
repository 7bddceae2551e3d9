seeds:
  - name: day
    description: The site's calendar, one row per local date. Only `day` is needed; list the dates that matter.
    config:
      database: internal
      meta: {describes_site: true, seed_key: [day]}
    columns:
      - {name: day, data_type: date, description: Local date.}
      - {name: dow_number, data_type: varchar, description: Not read; dim_days derives it.}
      - {name: dow_char, data_type: varchar, description: Not read; dim_days derives it.}
      - {name: month_number, data_type: varchar, description: Not read; dim_days derives it.}
      - {name: month_char, data_type: varchar, description: Not read; dim_days derives it.}
      - {name: academic_year, data_type: varchar, description: Label of the academic year.}
      - {name: academic_semester, data_type: varchar, description: Label of the semester.}
      - {name: academic_week, data_type: varchar, description: Label of the week.}
      - {name: public_holiday, data_type: boolean, description: Whether the day is a public holiday.}
      - {name: intervention, data_type: varchar, description: "Measure in force, such as remote teaching."}
      - {name: pull_hours_missing, data_type: varchar, description: Not read; dim_days counts it from the log.}
      - {name: number_of_missing_hours, data_type: varchar, description: Not read; dim_days counts it from the log.}

  - name: ssid
    description: The site's networks, one row per SSID.
    config:
      database: internal
      meta: {describes_site: true, seed_key: [name]}
    columns:
      - {name: name, data_type: varchar, description: The SSID as the log writes it.}
      - {name: in_it_configuration, data_type: boolean, description: Whether IT manages it.}
      - {name: tmp, data_type: boolean, description: Whether it is temporary.}
      - {name: authentication_type, data_type: varchar, description: How users sign in.}
      - {name: user_class, data_type: varchar, description: Who may use it.}

  - name: protocol
    description: The site's Wi-Fi protocols, one row per name.
    config:
      database: internal
      meta: {describes_site: true, seed_key: [name]}
    columns:
      - {name: name, data_type: varchar, description: The protocol as the log writes it.}
      - {name: frequency, data_type: double, description: Radio frequency in GHz.}

  - name: ap
    description: >
      Access points placed by hand, one row per name and path. A row that gives a building overrules
      the patterns. `copresence export unresolved` writes the rows that are missing.
    config:
      database: internal
      meta: {describes_site: true, seed_key: [name, path]}
    columns:
      - {name: name, data_type: varchar, description: Name as the log writes it.}
      - {name: path, data_type: varchar, description: "Path as the log writes it, or empty for any path."}
      - {name: area, data_type: varchar, description: Part of the site.}
      - {name: building, data_type: varchar, description: Building.}
      - {name: floor, data_type: varchar, description: Floor.}
      - {name: apid, data_type: varchar, description: Number within the floor.}
      - {name: resolved_by_name, data_type: boolean, description: Whether the name alone gave the place.}
      - {name: rule_log, data_type: varchar, description: Note on how it was placed.}
      - {name: building_key, data_type: varchar, description: "Key in building.geojson, if that is not `building`."}
      - {name: description, data_type: varchar, description: "The building's name, if not that in building.geojson."}
      - {name: nusit_prefix, data_type: varchar, description: The IT department's prefix for the building.}
      - {name: nusit_description, data_type: varchar, description: The IT department's name for the building.}
      - {name: floor_key, data_type: varchar, description: "Key of the floor, if not building key and floor."}

  - name: access_point_patterns
    description: How a place is read from an access point's name or path, one row per rule.
    config:
      database: internal
      meta: {seed_key: [rule]}
    columns:
      - {name: rule, data_type: varchar, description: Name shown in `rule_log`.}
      - name: priority
        data_type: integer
        description: The matching rule with the lowest number decides.
        config: {meta: {required: true}}
      - name: field
        data_type: varchar
        description: What the pattern is matched against.
        config: {meta: {required: true, accepted_values: [name, path]}}
      - name: pattern
        data_type: varchar
        description: An RE2 regular expression that has to match the whole field.
        config: {meta: {required: true}}
      - {name: area, data_type: varchar, description: 'Text for the area, in which \1 to \9 stand for the groups.'}
      - {name: building, data_type: varchar, description: The same for the building.}
      - {name: floor, data_type: varchar, description: The same for the floor.}
      - {name: apid, data_type: varchar, description: The same for the number within the floor.}

  - name: shared_accounts
    description: Usernames that several people use, one row each. Every device of such an account counts as a person.
    config:
      database: internal
      meta: {describes_site: true, seed_key: [username]}
    columns:
      - name: username
        data_type: varchar
        description: The username as the log writes it.
        config: {meta: {identifies: user}}

exposures:
  - name: superset_dashboard
    label: Superset dashboard
    type: dashboard
    description: >
      The dashboard that `copresence export superset` writes.
    owner: {name: copresence}
    depends_on:
      - ref('dim_days')
      - ref('dim_relationship_types')
      - ref('fct_building_flows')
      - ref('fct_contacts')
      - ref('fct_files')
      - ref('fct_indicators')
      - ref('fct_meetings')
      - ref('fct_nodes')
      - ref('fct_occupancy')
      - ref('fct_phone_days')
      - ref('fct_phone_hours')
      - ref('fct_relationships')
      - ref('rpt_daily_occupancy')

  - name: trace
    label: Contact trace
    type: application
    description: >
      `copresence trace` lists who shared an access point with a person.
    owner: {name: copresence}
    depends_on:
      - ref('dim_access_points')
      - ref('dim_days')
      - ref('dim_devices')
      - ref('dim_people')
      - ref('dim_users')
      - ref('fct_person_devices')
      - ref('fct_stays')

  - name: graph_export
    label: Social graph export
    type: application
    description: >
      `copresence export graph` writes the graph for Gephi, networkx or GraphVisual.
    owner: {name: copresence}
    depends_on:
      - ref('fct_meetings')
      - ref('fct_nodes')
      - ref('fct_pair_days')
      - ref('fct_relationships')

  - name: phone_export
    label: Phone data export
    type: application
    description: >
      `copresence export phones` writes Beiwe's tree of hourly files.
    owner: {name: copresence}
    depends_on:
      - ref('fct_ambient_audio')
      - ref('fct_audio_recordings')
      - ref('fct_files')
      - ref('fct_phone_hours')
      - ref('fct_survey_answers')
      - ref('fct_survey_timings')
      - ref('rpt_phone_rows')

  - name: indicator_export
    label: Indicator export
    type: application
    description: >
      `copresence export indicators` writes hourly indicators for a hub.
    owner: {name: copresence}
    depends_on:
      - ref('fct_folded_indicators')
      - ref('fct_indicators')

  - name: unresolved_export
    label: Unresolved access points
    type: application
    description: >
      `copresence export unresolved` writes rows to fill in for seeds/ap.csv.
    owner: {name: copresence}
    depends_on:
      - ref('rpt_unresolved_access_points')

  - name: aggregate_export
    label: Aggregate export
    type: application
    description: >
      `copresence export tables --aggregates` writes these, cut down by their `meta.aggregate`.
    owner: {name: copresence}
    depends_on:
      - ref('dim_buildings')
      - ref('dim_days')
      - ref('fct_building_flows')
      - ref('fct_occupancy')
      - ref('rpt_daily_occupancy')
      - ref('rpt_top_packages')
      - ref('rpt_uptime')
      - ref('rpt_usage')

  - name: explorer
    label: Explorer
    type: dashboard
    description: >
      `copresence explore` shows every feed in a browser.
    owner: {name: copresence}
    depends_on:
      - ref('dim_buildings')
      - ref('dim_days')
      - ref('dim_periods')
      - ref('dim_relationship_types')
      - ref('dim_users')
      - ref('fct_building_flows')
      - ref('fct_files')
      - ref('fct_indicators')
      - ref('fct_kpis')
      - ref('fct_meetings')
      - ref('fct_occupancy')
      - ref('fct_pair_days')
      - ref('fct_phone_days')
      - ref('fct_phone_hours')
      - ref('fct_rejected_lines')
      - ref('fct_sighting_days')
      - ref('rpt_busiest_buildings')
      - ref('rpt_top_packages')
      - ref('rpt_unresolved_access_points')
      - ref('rpt_uptime')

# The dashboard, as tabs of rows of charts. A chart has a title, a table, a width out of 12, and
# Superset's own chart parameters, in which {label: SQL} is a metric or a computed column.

defaults:
  line: &line
    viz_type: echarts_timeseries_line
    row_limit: 50000
    show_legend: true
    rich_tooltip: true
    x_axis_time_format: "%d %b"
    tooltipTimeFormat: "%a %d %b %Y"
    y_axis_format: SMART_NUMBER
  bars: &bars
    <<: *line
    viz_type: echarts_timeseries_bar
    stack: Stack
    time_grain_sqla: P1D
  figure: &figure
    viz_type: big_number_total
    y_axis_format: ",d"
    header_font_size: 0.6
    width: 3
    height: 18
  table: &table
    viz_type: table
    query_mode: aggregate
    order_desc: true
    show_cell_bars: true
    row_limit: 100
  heat_map: &heat_map
    viz_type: heatmap_v2
    linear_color_scheme: schemeBlues
    normalize_across: heatmap
    sort_x_axis: alpha_asc
    sort_y_axis: alpha_desc
    show_legend: true
    left_margin: 20
    bottom_margin: 20
    xscale_interval: 1
    yscale_interval: 1
    y_axis_format: SMART_NUMBER
    row_limit: 10000

tabs:
  Crowds:
    - - <<: *figure
        title: Most people in 15 minutes
        table: wifi.fct_occupancy
        metric: {People: max(people_count)}
        where: level = 'site'
      - <<: *figure
        title: Sessions
        table: wifi.dim_days
        metric: {Sessions: sum(session_count)}
      - <<: *figure
        title: Contacts
        table: wifi.fct_contacts
        metric: {Contacts: count(*)}
      - <<: *figure
        title: Moves between buildings
        table: wifi.fct_building_flows
        metric: {Moves: sum(move_count)}
    - - <<: *line
        title: People on site, at each hour's peak
        description: The line breaks where the log has a gap.
        table: wifi.fct_occupancy
        width: 6
        x_axis: local_slot_start
        time_grain_sqla: PT1H
        tooltipTimeFormat: "%a %d %b %Y %H:%M"
        metrics: [{People: max(people_count)}]
        where: level = 'site'
        show_legend: false
      - <<: *line
        title: Daily peak in the 10 busiest buildings
        table: wifi.rpt_daily_occupancy
        width: 6
        x_axis: local_date
        time_grain_sqla: P1D
        metrics: [{People: max(peak_people)}]
        groupby: [place]
        limit: 10
        order_desc: true
        where: level = 'building'
    - - <<: *heat_map
        title: Mean people on site, by weekday and local hour
        table: wifi.fct_occupancy
        width: 6
        x_axis: {Hour: "strftime(local_slot_start, '%H')"}
        groupby: {Weekday: "strftime(local_slot_start, '%u %a')"}
        metric: {People: round(avg(people_count))}
        where: level = 'site'
      - <<: *table
        title: Busiest routes
        table: wifi.fct_building_flows
        width: 6
        groupby: [{From: origin_building_key}, {To: destination_building_key}]
        metrics:
          - Moves: sum(move_count)
          - Mean minutes: round(sum(transit_seconds) / sum(move_count) / 60, 1)

  Meetings:
    - - <<: *bars
        title: Hours of meetings, by location
        table: proximity.fct_meetings
        width: 6
        x_axis: local_date
        metrics: [{Hours: sum(duration_seconds) / 3600}]
        groupby: [{Location: "coalesce(nullif(location, ''), 'not found')"}]
      - <<: *bars
        title: Pairs, by type of relationship
        description: A pair may have several types.
        table: proximity.fct_relationships
        width: 6
        x_axis: local_date
        metrics: [{Pairs: count(*)}]
        groupby: [edge_code]
    - - <<: *table
        title: Communities, over the whole study
        table: proximity.fct_nodes
        width: 6
        height: 36
        groupby: [{Community: cast(community as varchar)}]
        metrics:
          - Members: count(*)
          - Mean partners: round(avg(degree), 1)
          - Mean hours in meetings: round(avg(duration_seconds) / 3600, 1)
      - <<: *table
        title: Types of relationship
        table: proximity.dim_relationship_types
        width: 6
        height: 36
        query_mode: raw
        all_columns: [edge_code, name]

  Phones:
    - - <<: *bars
        title: Phones with data
        table: phones.fct_phone_days
        width: 6
        x_axis: local_date
        metrics: [{Phones: count(*)}]
        show_legend: false
      - <<: *table
        title: Rows by stream
        table: phones.fct_phone_hours
        width: 6
        groupby: [{Stream: stream}]
        metrics: [{Rows: sum(row_count)}, {Phones: count(distinct participant_id)}]

  Usage:
    - - <<: *bars
        title: Pages opened in the 10 most read packages
        table: usage.fct_indicators
        width: 6
        x_axis: local_date
        metrics: [{Pages: sum(value)}]
        groupby: [subject]
        limit: 10
        order_desc: true
        where: indicator = 'package_pages_opened'
      - <<: *table
        title: Most opened pages
        table: usage.fct_indicators
        width: 6
        groupby: [{Package: subject}, {Page: detail}]
        metrics: [{Visits: sum(value)}]
        where: indicator = 'page_visits'
        row_limit: 50
    - - <<: *bars
        title: Hours of uptime, by site
        table: usage.fct_indicators
        width: 12
        height: 36
        x_axis: local_date
        metrics: [{Hours: sum(value) / 60}]
        groupby: [site]
        where: indicator = 'uptime_minutes'

  Data health:
    - - <<: *table
        title: This publication
        table: audit.publication
        width: 12
        height: 18
        query_mode: raw
        all_columns: [site_name, site_timezone, published_at, copresence_version, is_simulated]
    - - <<: *table
        title: Files and lines, by feed
        table: audit.fct_files
        width: 6
        groupby: [{Feed: feed}, {Status: status}]
        metrics:
          - Files: count(*)
          - Lines loaded: sum(lines_loaded)
          - Lines rejected: sum(lines_rejected)
      - <<: *bars
        title: Hours that the Wi-Fi log does not cover
        table: wifi.dim_days
        width: 6
        x_axis: day
        metrics: [{Hours: sum(uncovered_hours)}]
        where: is_within_log
        show_legend: false

unit_tests:
  - name: periods_count_back_from_the_latest_date_in_iso_weeks
    model: dim_periods
    given:
      - input: ref('int_usage__days')
        rows:
          - {site: a, feed: web, local_date: 2024-12-29}
          - {site: a, feed: web, local_date: 2024-12-31}
      - {input: ref('fct_folded_indicators'), rows: [{site: a, feed: web, year_start: 2020-01-01}]}
    expect:
      format: csv
      rows: |
        horizon,period_start,period_label,is_pending
        day,2024-12-29,2024-12-29,false
        day,2024-12-30,2024-12-30,false
        day,2024-12-31,2024-12-31,true
        week,2024-12-23,2024 W52,false
        week,2024-12-30,2025 W01,true
        month,2024-12-01,2024-12,true
        year,2020-01-01,2020,false
        year,2024-01-01,2024,true

  - name: ranks_are_cut_after_folded_totals_and_sites_are_added
    description: Page y is second at each site and first for both together. Ties rank by name.
    model: fct_kpis
    given:
      - input: ref('dim_periods')
        format: csv
        rows: |
          site,feed,horizon,period_start
          a,web,year,2024-01-01
          b,web,year,2024-01-01
          (all sites),web,year,2024-01-01
      - input: ref('kpis')
        rows: [{kpi: top, indicator: visits, grouping: detail_per_subject, top_n: 1}]
      - input: ref('fct_indicators')
        format: csv
        rows: |
          site,feed,local_date,indicator,subject,detail,value
          a,web,2024-12-31,visits,W,x,1
          a,web,2024-12-31,visits,W,y,3
          a,web,2025-01-01,visits,W,y,50
          b,web,2024-12-31,visits,W,y,3
          b,web,2024-12-31,visits,W,z,4
          b,web,2024-12-31,visits,V,z,1
      - input: ref('fct_folded_indicators')
        rows: [{site: a, feed: web, year_start: 2024-01-01, indicator: visits, subject: W, detail: x, value: 2}]
      - {input: ref('int_usage__period_changes'), rows: []}
    expect:
      rows:
        - {site: a, kpi: top, subject: W, detail: x, value: 3}
        - {site: b, kpi: top, subject: W, detail: z, value: 4}
        - {site: b, kpi: top, subject: V, detail: z, value: 1}
        - {site: (all sites), kpi: top, subject: W, detail: "y", value: 6}
        - {site: (all sites), kpi: top, subject: V, detail: z, value: 1}
        - {site: a, kpi: total_visits, subject: "", detail: "", value: 6}
        - {site: b, kpi: total_visits, subject: "", detail: "", value: 8}
        - {site: (all sites), kpi: total_visits, subject: "", detail: "", value: 14}

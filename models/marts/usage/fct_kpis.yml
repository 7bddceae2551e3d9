models:
  - name: fct_kpis
    description: >
      One row per site, KPI, kept period, subject and detail. The KPIs are the rows of
      seeds/kpis.csv, and `total_<indicator>` for every indicator.
    data_tests:
      - unique_key:
          name: fct_kpis_key
          arguments: {columns: [site, kpi, horizon, period_start, subject, detail]}
    columns:
      - name: site
        data_type: varchar
        description: '{{ doc("usage_site_or_all") }}'
        constraints: [{type: not_null}]
      - name: kpi
        data_type: varchar
        description: Name of the KPI.
        constraints: [{type: not_null}]
      - name: horizon
        data_type: varchar
        description: '{{ doc("usage_horizon") }}'
        constraints: [{type: not_null}]
      - name: period_start
        data_type: date
        description: '{{ doc("usage_period_start") }}'
        constraints: [{type: not_null}]
      - name: period_label
        data_type: varchar
        description: '{{ doc("usage_period_label") }}'
        constraints: [{type: not_null}]
      - name: is_pending
        data_type: boolean
        description: '{{ doc("usage_is_pending") }}'
        constraints: [{type: not_null}]
      - name: subject
        data_type: varchar
        description: '{{ doc("usage_subject") }}'
        constraints: [{type: not_null}]
      - name: detail
        data_type: varchar
        description: '{{ doc("usage_detail") }}'
        constraints: [{type: not_null}]
      - name: rank
        data_type: integer
        description: '{{ doc("usage_rank") }}'
        constraints: [{type: not_null}]
      - name: value
        data_type: bigint
        description: "Sum over the period, in the indicator's unit."
        constraints: [{type: not_null}]

{{ config(materialized='view') }}

select
    site,
    horizon,
    period_start,
    period_label,
    is_pending,
    rank,
    subject as package,
    value as home_visits
from {{ ref('fct_kpis') }}
where kpi = 'top_packages'

{{ config(materialized='view') }}

select
    site,
    horizon,
    period_start,
    period_label,
    is_pending,
    subject as package,
    rank,
    detail as page,
    value as visits
from {{ ref('fct_kpis') }}
where kpi = 'top_pages'

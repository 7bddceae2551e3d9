{{ config(materialized='view') }}

select
    site,
    horizon,
    period_start,
    period_label,
    is_pending,
    rank,
    nullif(subject, '') as building_key,
    cast(value as double) / 3600 as connected_hours
from {{ ref('fct_kpis') }}
where kpi = 'busiest_buildings'

{{ config(materialized='view') }}

with

periods as (
    select distinct
        horizon,
        period_start,
        period_end
    from {{ ref('dim_periods') }}
),

days as (
    select * from {{ built_periods(ref('fct_indicators')) }}
)

select
    periods.period_start as period,
    periods.horizon,
    days.period as changed_day,
    days.fingerprint,
    days.row_count
from periods
inner join days on periods.period_start <= days.period and periods.period_end > days.period

{{ config(materialized='view') }}

with

hours as (
    select * from {{ built_periods(ref('int_phones__quarter_hours')) }}
)

-- In a half-hour zone, one UTC hour a day lies on two dates.
select
    {{ each_step(
        local_date('hours.period'), local_date("(hours.period + interval '59' minute)"), '1 day'
    ) }} as period,
    hours.period as hour_started_at,
    hours.fingerprint,
    hours.row_count
from hours

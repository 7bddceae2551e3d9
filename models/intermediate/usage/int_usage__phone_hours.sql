{{ config(materialized='incremental') }}

select
    local_hour_started_at as hour_started_at,
    local_date,
    'phone_rows' as indicator,
    stream as subject,
    '' as detail,
    cast(sum(row_count) as bigint) as value
from
    {{ by_period(
        ref('int_phones__local_quarter_hours'), changes=[ref('int_phones__changed_days')], near='started_at'
    ) }}
group by local_hour_started_at, local_date, stream

{{ config(materialized='incremental') }}

with

quarter_hours as (
    select * from {{ by_period(
        ref('int_phones__local_quarter_hours'), changes=[ref('int_phones__changed_days')], near='started_at'
    ) }}
)

select
    participant_id,
    local_date,
    cast(count(distinct local_hour_started_at) as integer) as hours_with_data,
    cast(count(distinct stream) as integer) as stream_count,
    cast(sum(row_count) as bigint) as row_count,
    min(first_row_at) as first_row_at,
    max(last_row_at) as last_row_at
from quarter_hours
group by participant_id, local_date

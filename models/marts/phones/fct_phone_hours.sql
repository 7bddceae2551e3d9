{{ config(materialized='incremental', meta={'period_grain': 'hour', 'period_column': 'hour_started_at'}) }}

with

quarter_hours as (
    select * from {{ by_period(ref('int_phones__quarter_hours'), column='started_at') }}
)

select
    participant_id,
    stream,
    date_trunc('hour', started_at) as hour_started_at,
    cast(sum(row_count) as bigint) as row_count,
    min(first_row_at) as first_row_at,
    max(last_row_at) as last_row_at,
    {{ combined_checksum('content_hash') }} as content_hash
from quarter_hours
group by participant_id, stream, date_trunc('hour', started_at)

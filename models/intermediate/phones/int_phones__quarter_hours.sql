{{ config(materialized='incremental', meta={'period_grain': 'hour', 'period_column': 'started_at'}) }}

with

phone_rows as (
    select
        *,
        {{ slot_start('utc_time') }} as started_at
    from {{ by_period(ref('rpt_phone_rows'), column='utc_time', changes=binned_phone_marts()) }}
)

select
    participant_id,
    stream,
    started_at,
    count(*) as row_count,
    min(utc_time) as first_row_at,
    max(utc_time) as last_row_at,
    {{ checksum(['utc_time', 'uploaded_header', 'uploaded_text']) }} as content_hash
from phone_rows
group by participant_id, stream, started_at

{{ config(materialized='incremental', meta={'fingerprint_rows': true}) }}

with

sessions as (
    select * from {{ by_period(ref('fct_sessions')) }}
    where not is_overlong
),

{{ cut_at_next_start('sessions', 'device_key', by_period(ref('int_wifi__device_days'), after=2)) }}

select
    device_key,
    access_point_key,
    started_at,
    ended_at,
    local_date
from cut_sessions

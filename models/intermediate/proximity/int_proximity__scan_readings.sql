{{ config(materialized='view') }}

{# Each origin has the columns below. Its dates belong in int_proximity__scan_days. #}

select
    traces.imei,
    traces.scanned_at,
    traces.local_date,
    traces.logged_at,
    readings.access_point_id,
    readings.signal
from {{ ref('stg_proximity__readings') }} as readings
inner join {{ ref('stg_proximity__traces') }} as traces on readings.trace_id = traces.trace_id
union all
select
    imei,
    scanned_at,
    local_date,
    scanned_at as logged_at,
    access_point_id,
    signal
from {{ ref('int_phones__scan_readings') }}

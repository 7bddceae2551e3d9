{{ config(materialized='incremental') }}

with

device_days as (
    select * from {{ by_period(ref('int_wifi__device_days')) }}
),

devices as (
    select distinct
        device_key,
        mac_address
    from {{ lookup(ref('stg_wifi__clients')) }}
),

-- The device that moves most is the one most likely to be carried.
ranked as (
    select
        device_days.*,
        first_value(device_days.device_key) over best_first as best_device_key,
        first_value(device_days.access_point_count) over best_first as best_access_point_count,
        first_value(device_days.session_count) over best_first as best_session_count,
        lead(device_days.access_point_count) over best_first as next_access_point_count,
        lead(device_days.session_count) over best_first as next_session_count
    from device_days
    inner join devices on device_days.device_key = devices.device_key
    window best_first as (
        partition by device_days.local_date, device_days.person_key
        order by
            device_days.access_point_count desc,
            device_days.session_count desc,
            devices.mac_address asc
    )
)

select
    local_date,
    person_key,
    user_key,
    device_key,
    person_basis,
    access_point_count,
    session_count,
    first_started_at,
    device_key = best_device_key and session_count > 0 as is_followed,
    case
        when session_count = 0 then 'only overlong sessions'
        when device_key != best_device_key and access_point_count < best_access_point_count
            then 'fewer access points'
        when device_key != best_device_key and session_count < best_session_count
            then 'fewer sessions'
        when device_key != best_device_key then 'larger address'
        when person_basis != 'username' or next_session_count is null then 'only device'
        when access_point_count > next_access_point_count then 'most access points'
        when session_count > next_session_count then 'most sessions'
        else 'smallest address'
    end as reason
from ranked

{{ config(materialized='view') }}

select
    users.username,
    devices.mac_address,
    sessions.started_at,
    sessions.ended_at,
    {{ to_local('sessions.started_at') }} as local_start,
    {{ to_local('sessions.ended_at') }} as local_end,
    sessions.duration_seconds / 60 as duration_minutes,
    sessions.local_date,
    days.dow_char as day_of_week,
    days.academic_semester,
    days.academic_week,
    days.public_holiday,
    days.intervention,
    access_points.name as access_point,
    access_points.area,
    access_points.building_key,
    access_points.description as building_name,
    access_points.floor,
    ssids.name as ssid,
    ssids.user_class,
    protocols.name as protocol,
    protocols.frequency as frequency_ghz,
    sessions.rssi_dbm,
    sessions.is_open,
    sessions.is_overlong,
    sessions.has_clock_fault,
    sessions.has_access_point_conflict,
    sessions.user_key,
    sessions.device_key
from {{ ref('fct_sessions') }} as sessions
inner join {{ ref('dim_users') }} as users on sessions.user_key = users.user_key
inner join {{ ref('dim_devices') }} as devices on sessions.device_key = devices.device_key
inner join {{ ref('dim_days') }} as days on sessions.local_date = days.day
inner join {{ ref('dim_access_points') }} as access_points
    on sessions.access_point_key = access_points.access_point_key
inner join {{ ref('dim_ssids') }} as ssids on sessions.ssid_key = ssids.ssid_key
inner join {{ ref('dim_protocols') }} as protocols on sessions.protocol_key = protocols.protocol_key

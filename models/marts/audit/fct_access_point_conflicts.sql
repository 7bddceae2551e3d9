{{ config(materialized='incremental') }}

with

conflicted_sessions as (
    select * from {{ by_period(ref('fct_sessions')) }}
    where has_access_point_conflict
),

lines as (
    select *
    from
        {{ by_period(
            ref('stg_wifi__lines'), changes=[ref('int_wifi__file_days')], near='logged_started_at'
        ) }}
    where started_at in (select conflicted_sessions.started_at from conflicted_sessions)
),

clients as (
    select * from {{ lookup(ref('stg_wifi__clients')) }}
),

radios as (
    select * from {{ lookup(ref('stg_wifi__radios')) }}
)

select
    conflicted_sessions.user_key,
    conflicted_sessions.device_key,
    conflicted_sessions.started_at,
    conflicted_sessions.local_date,
    radios.access_point_key as losing_access_point_key,
    conflicted_sessions.access_point_key as winning_access_point_key,
    max(lines.pulled_at) as last_pulled_at,
    max(lines.ended_at) as last_ended_at,
    cast(max(lines.rssi_dbm) as smallint) as best_rssi_dbm
from lines
inner join clients on lines.client_id = clients.client_id
inner join radios on lines.radio_id = radios.radio_id
inner join conflicted_sessions
    on
        clients.user_key = conflicted_sessions.user_key
        and clients.device_key = conflicted_sessions.device_key
        and lines.started_at = conflicted_sessions.started_at
where radios.access_point_key != conflicted_sessions.access_point_key
group by all

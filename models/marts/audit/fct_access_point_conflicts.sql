{{ config(materialized='incremental') }}

with

conflicted_sessions as (
    select * from {{ by_period(ref('fct_sessions')) }}
    where has_access_point_conflict
),

packs as (
    select *
    from
        {{ by_period(
            ref('stg_wifi__packs'), changes=[ref('int_wifi__file_days')], near='logged_started_at'
        ) }}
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
    max(packs.latest_pull_in_pack) as last_pulled_at
from packs
inner join clients on packs.client_id = clients.client_id
inner join radios on packs.radio_id = radios.radio_id
inner join conflicted_sessions
    on
        clients.user_key = conflicted_sessions.user_key
        and clients.device_key = conflicted_sessions.device_key
        and packs.started_at = conflicted_sessions.started_at
where radios.access_point_key != conflicted_sessions.access_point_key
group by 1, 2, 3, 4, 5, 6

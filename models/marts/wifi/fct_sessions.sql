{{ config(materialized='incremental', meta={'rows_per_batch': 12000000, 'fingerprint_rows': true}) }}

{% set overlong_seconds = 3600 * number_setting('overlong_session_hours', 1, 24) %}

with

lines as (
    select *
    from
        {{ by_period(
            ref('int_wifi__lines'), changes=[ref('int_wifi__file_days')], near='logged_started_at'
        ) }}
    -- A line that a later pull repeats can never win, and most lines are such.
    where pulled_at is null or pulled_at = latest_pull_in_pack
),

clients as (
    select * from {{ lookup(ref('stg_wifi__clients')) }}
),

radios as (
    select
        *,
        row_number() over (
            order by access_point nulls last, path nulls last, ssid nulls last, protocol nulls last
        ) as name_order
    from {{ lookup(ref('stg_wifi__radios')) }}
),

capped as (
    select
        *,
        ended_at is null and (logs_end or duration_seconds is null) as is_open,
        {{ add_seconds('started_at', 'duration_seconds') }} as counted_end
    from lines
),

ended as (
    select
        *,
        case
            when is_open then coalesce(pulled_at, started_at)
            when counted_end < ended_at then counted_end
            else coalesce(ended_at, counted_end)
        end as logged_end
    from capped
),

-- The winner is the greatest of these rows, which compare field by field.
contests as (
    select
        clients.user_key,
        clients.device_key,
        ended.started_at,
        ended.local_date,
        min(radios.access_point_key) != max(radios.access_point_key) as has_access_point_conflict,
        max(row(
            coalesce(
                ended.pulled_at,
                case when ended.is_open then timestamp '1970-01-01' else timestamp '9999-01-01' end
            ),
            not ended.is_open,
            {{ seconds_between('ended.started_at', 'ended.logged_end') }} <= {{ overlong_seconds }},
            ended.logged_end,
            coalesce(ended.rssi_dbm, -32768),
            -radios.name_order
        )) as winner
    from ended
    inner join clients on ended.client_id = clients.client_id
    inner join radios on ended.radio_id = radios.radio_id
    group by 1, 2, 3, 4
),

sessions as (
    select
        *,
        not winner[2] as is_open,
        not winner[3] as is_overlong,
        winner[4] as logged_end,
        cast(nullif(winner[5], -32768) as {{ stored_type('smallint') }}) as rssi_dbm,
        -winner[6] as name_order
    from contests
)

select
    sessions.user_key,
    sessions.device_key,
    radios.access_point_key,
    radios.ssid_key,
    radios.protocol_key,
    sessions.started_at,
    greatest(sessions.started_at, sessions.logged_end) as ended_at,
    greatest(0, {{ seconds_between('sessions.started_at', 'sessions.logged_end') }}) as duration_seconds,
    sessions.local_date,
    sessions.is_open,
    sessions.rssi_dbm,
    sessions.is_overlong,
    sessions.logged_end < sessions.started_at as has_clock_fault,
    sessions.has_access_point_conflict
from sessions
inner join radios on sessions.name_order = radios.name_order

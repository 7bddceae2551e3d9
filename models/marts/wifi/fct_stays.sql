{{ config(
    materialized='incremental',
    meta={'fingerprint_rows': true},
    post_hook='{{ copresence.create_overlaps_macro(this) }}'
) }}

with

sessions as (
    select * from {{ by_period(ref('fct_sessions')) }}
    where not is_overlong
),

-- A 24-hour session can reach the day after next when the day between has 23 hours.
followed_devices as (
    select * from {{ by_period(ref('fct_person_devices'), after=2) }}
    where is_followed
),

followed_sessions as (
    select
        followed_devices.person_key,
        sessions.device_key,
        sessions.access_point_key,
        sessions.started_at,
        sessions.ended_at,
        sessions.local_date
    from sessions
    inner join followed_devices
        on
            sessions.local_date = followed_devices.local_date
            and sessions.user_key = followed_devices.user_key
            and sessions.device_key = followed_devices.device_key
),

{{ cut_at_next_start('followed_sessions', 'person_key', 'followed_devices') }},

flagged as (
    select
        *,
        case
            when
                access_point_key = lag(access_point_key) over in_order
                and {{ seconds_between('lag(ended_at) over in_order', 'started_at') }}
                < {{ 60 * number_setting('stay_gap_minutes', 0, 720) }}
                then null
            else started_at
        end as opens_stay_at
    from cut_sessions
    window in_order as (partition by person_key, local_date order by started_at)
),

assigned as (
    select
        *,
        max(opens_stay_at) over (
            partition by person_key, local_date order by started_at rows unbounded preceding
        ) as stay_started_at
    from flagged
)

select
    person_key,
    device_key,
    access_point_key,
    stay_started_at as started_at,
    max(ended_at) as ended_at,
    {{ seconds_between('stay_started_at', 'max(ended_at)') }} as duration_seconds,
    local_date,
    count(*) as session_count
from assigned
group by person_key, device_key, access_point_key, stay_started_at, local_date

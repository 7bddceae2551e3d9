{% set pull_wait_seconds = 60 * [15, number_setting('pull_interval_minutes', 1, 1440)] | max %}

with

session_slots as (
    select * from {{ ref('int_wifi__session_slots') }}
),

pulls as (
    select * from {{ ref('stg_wifi__pulls') }}
),

file_spans as (
    select * from {{ ref('int_audit__file_spans') }}
),

dates_logged_without_pulls as (
    select distinct local_date
    from {{ unnested('file_spans', 'array[first_local_date, last_local_date]', 'local_date') }}
    where raw_table = 'wifi_sessions' and file_id not in (select pulls.file_id from pulls)
),

pull_slots as (
    select distinct {{ slot_start('pulled_at') }} as slot_started_at from pulls
),

log_range as (
    select
        {{ local_date('min(slot_started_at)') }} as first_date,
        {{ local_date('max(slot_started_at)') }} as last_date
    from (
        select slot_started_at from session_slots
        where has_session
        union all
        select slot_started_at from pull_slots
    ) as logged_slots
),

-- A day either side in UTC holds every local date of the log, whatever the zone.
spine as (
    select
        slot_started_at,
        {{ local_hour_start('slot_started_at') }} as hour_started_at,
        {{ local_date('slot_started_at') }} as local_date
    from {{ per_slot('log_range', add_periods('day', -1, 'first_date'), add_periods('day', 2, 'last_date')) }}
    where {{ local_date('slot_started_at') }} between first_date and last_date
),

slots as (
    select
        spine.*,
        coalesce(session_slots.has_session, false) as has_session,
        pull_slots.slot_started_at is not null as has_pull,
        min(pull_slots.slot_started_at) over (
            order by spine.slot_started_at desc rows unbounded preceding
        ) as next_pull_slot,
        spine.local_date in (select * from dates_logged_without_pulls) as is_logged_without_pulls,
        bool_or(session_slots.session_count > session_slots.overlong_session_count)
            over (partition by spine.local_date) as date_has_a_start
    from spine
    left join session_slots on spine.slot_started_at = session_slots.slot_started_at
    left join pull_slots on spine.slot_started_at = pull_slots.slot_started_at
)

select
    slot_started_at,
    hour_started_at,
    local_date,
    has_session,
    has_pull,
    is_logged_without_pulls,
    coalesce(
        {{ seconds_between('slot_started_at', 'next_pull_slot') }} < {{ pull_wait_seconds }}
        or (is_logged_without_pulls and date_has_a_start),
        false
    ) as is_covered
from slots

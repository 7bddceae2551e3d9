{{ config(materialized='incremental') }}

with

-- A 24-hour session can cross two midnights when the day between them has 23 hours.
sessions as (
    select * from {{ by_period(ref('fct_sessions'), before=2) }}
),

slot_ranges as (
    select
        {{ slot_start('started_at') }} as first_slot,
        case when not is_overlong then {{ last_slot('started_at', 'ended_at') }} end as last_slot,
        count(*) as session_count,
        count(*) filter (where is_overlong) as overlong_session_count,
        count(*) filter (where has_clock_fault) as clock_fault_count,
        count(*) filter (where has_access_point_conflict) as access_point_conflict_count
    from sessions
    group by 1, 2
),

starts as (
    select
        first_slot as slot_started_at,
        sum(session_count) as session_count,
        sum(overlong_session_count) as overlong_session_count,
        sum(clock_fault_count) as clock_fault_count,
        sum(access_point_conflict_count) as access_point_conflict_count
    from slot_ranges
    group by 1
),

touched as (
    select distinct slot_started_at from {{ per_slot('slot_ranges') }}
),

slots as (
    select
        coalesce(starts.slot_started_at, touched.slot_started_at) as slot_started_at,
        {% for name in ['session', 'overlong_session', 'clock_fault', 'access_point_conflict'] %}
            cast(coalesce(starts.{{ name }}_count, 0) as bigint) as {{ name }}_count,
        {% endfor %}
        touched.slot_started_at is not null as has_session
    from starts
    full outer join touched on starts.slot_started_at = touched.slot_started_at
)

select
    *,
    {{ local_date('slot_started_at') }} as local_date
from slots

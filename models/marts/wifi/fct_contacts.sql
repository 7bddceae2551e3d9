{{ config(materialized='incremental', meta={'rows_per_batch': 1000000}) }}

with

-- A contact begins when the second of two people arrives, and belongs to that date.
arrivals as (
    select
        *,
        {{ slot_start('started_at') }} as slot_started_at
    from {{ by_period(ref('fct_stays')) }}
    where {{ is_contact('started_at', 'ended_at') }}
),

long_stays as (
    select *
    from {{ by_period(ref('fct_stays'), before=2) }}
    where
        {{ is_contact('started_at', 'ended_at') }}
        and ended_at > (select min(arrivals.started_at) from arrivals)
),

-- Joining on the slot as well as the place keeps the work in proportion to the contacts found.
present as (
    select * from {{ per_slot('long_stays', slot_start('started_at'), last_slot('started_at', 'ended_at')) }}
),

shared_times as (
    select
        least(arrivals.person_key, present.person_key) as person_key_1,
        greatest(arrivals.person_key, present.person_key) as person_key_2,
        arrivals.access_point_key,
        {{ overlap_start('arrivals', 'present') }} as started_at,
        {{ overlap_end('arrivals', 'present') }} as ended_at,
        arrivals.local_date
    from present
    inner join arrivals
        on
            present.access_point_key = arrivals.access_point_key
            and present.slot_started_at = arrivals.slot_started_at
            and present.started_at <= arrivals.started_at
    where
        (present.started_at < arrivals.started_at or present.person_key < arrivals.person_key)
        and {{ are_different_people('arrivals', 'present') }}
)

select
    person_key_1,
    person_key_2,
    access_point_key,
    started_at,
    ended_at,
    {{ seconds_between('started_at', 'ended_at') }} as duration_seconds,
    local_date
from shared_times
where {{ is_contact('started_at', 'ended_at') }}

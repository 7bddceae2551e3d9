{% set nearby = untested(
    ref('int_proximity__sightings'), like=ref('fct_meetings'), column='logged_date', before=1, after=1
) %}

with

meetings as (
    select * from {{ untested(ref('fct_meetings')) }}
),

sightings as (
    select
        least(receiver, sender) as imei_1,
        greatest(receiver, sender) as imei_2,
        seen_at,
        local_date
    from {{ untested(nearby, like=ref('fct_meetings')) }}
    where is_kept
)

-- Meetings do not overlap, so a sighting that falls in one falls in no other. Repeated lines are
-- still here, so a meeting may hold more sightings than it counts, but never fewer.
select
    sightings.imei_1,
    sightings.imei_2,
    meetings.started_at,
    meetings.sighting_count,
    count(sightings.seen_at) as sightings_within
from sightings
full join meetings
    on
        sightings.imei_1 = meetings.imei_1
        and sightings.imei_2 = meetings.imei_2
        and sightings.local_date = meetings.local_date
        and sightings.seen_at between meetings.started_at and meetings.ended_at
group by sightings.imei_1, sightings.imei_2, meetings.started_at, meetings.sighting_count
having meetings.started_at is null or count(sightings.seen_at) < meetings.sighting_count

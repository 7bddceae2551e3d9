{# Terms that add up to the distinct owners in a place and slot, for fct_occupancy, whose CTEs `slots`
   and `parents` it reads. An owner's spans never overlap, so only a span's first slot can have been
   counted already. Taking those repeats off leaves plain sums, which are far cheaper than distinct
   counts. A term counts for its access point's places down to `depth`. #}
{% macro headcount_terms(spans, owner) -%}
with

-- Reading the spans three times is as quick as holding them in memory.
placed as {{ 'not materialized' if target.type == 'duckdb' }} (
    select
        spans.{{ owner }} as owner,
        spans.access_point_key,
        parents.building,
        parents.floor,
        spans.started_at,
        {{ slot_start('spans.started_at') }} as first_slot,
        {{ last_slot('spans.started_at', 'spans.ended_at') }} as last_slot
    from {{ spans }} as spans
    inner join parents on spans.access_point_key = parents.member_access_point_key
    where spans.ended_at >= (select min(slots.slot_started_at) from slots)
),

-- One row per access point, however often a device flaps between them.
departures as (
    select
        owner,
        last_slot,
        access_point_key,
        building,
        floor,
        min(started_at) as started_at
    from placed
    group by owner, last_slot, access_point_key, building, floor
),

-- `depth` is that of the smallest place in which the owner was earlier in the slot.
repeats as (
    select
        placed.access_point_key,
        placed.first_slot,
        max(case
            when placed.access_point_key = departures.access_point_key then 3
            when placed.floor = departures.floor then 2
            when placed.building = departures.building then 1
            else 0
        end) as depth
    from placed
    inner join departures
        on
            placed.owner = departures.owner
            and placed.first_slot = departures.last_slot
            and placed.started_at > departures.started_at
    group by placed.owner, placed.started_at, placed.access_point_key, placed.first_slot
),

slot_ranges as (
    select
        access_point_key,
        first_slot,
        last_slot,
        count(*) as span_count
    from placed
    group by access_point_key, first_slot, last_slot
)

select
    access_point_key,
    slot_started_at,
    3 as depth,
    span_count as term
from {{ per_slot('slot_ranges') }}
union all
select
    access_point_key,
    first_slot as slot_started_at,
    depth,
    -1 as term
from repeats
{%- endmacro %}

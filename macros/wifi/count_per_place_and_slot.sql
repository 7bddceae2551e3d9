{# Distinct owners in each place and slot, for fct_occupancy, whose CTEs `slots` and `memberships`
   it reads. An owner's spans never overlap, so only a span's first slot can have been counted
   already. Taking those repeats off leaves plain sums, which are far cheaper than distinct counts. #}
{% macro count_per_place_and_slot(spans, owner) -%}
with

parents as (
    select
        member_access_point_key,
        max(case when level = 'building' then place_key end) as building,
        max(case when level = 'floor' then place_key end) as floor
    from memberships
    group by member_access_point_key
),

placed as (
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
),

terms as (
    select
        access_point_key,
        slot_started_at,
        3 as depth,
        sum(span_count) as term
    from {{ per_slot('slot_ranges') }}
    group by access_point_key, slot_started_at
    union all
    select
        access_point_key,
        first_slot as slot_started_at,
        depth,
        -count(*) as term
    from repeats
    group by access_point_key, first_slot, depth
)

select
    memberships.place_key,
    terms.slot_started_at,
    cast(sum(terms.term) as integer) as headcount
from terms
inner join memberships on terms.access_point_key = memberships.member_access_point_key
where
    terms.depth >= case memberships.level
        when 'site' then 0 when 'building' then 1 when 'floor' then 2 else 3
    end
group by memberships.place_key, terms.slot_started_at
{%- endmacro %}

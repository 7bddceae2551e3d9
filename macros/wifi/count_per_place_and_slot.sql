{# Distinct owners in each place and slot, for fct_occupancy, whose CTEs `slots` and `memberships`
   it reads. An owner's spans never overlap, so only a span's first slot can have been counted
   already. Skipping it leaves plain sums, which are far cheaper than distinct counts. #}
{% macro count_per_place_and_slot(spans, owner) -%}
with

placed as (
    select
        memberships.place_key,
        {{ slot_start('spans.started_at') }} as first_slot,
        {{ last_slot('spans.started_at', 'spans.ended_at') }} as last_slot,
        lag({{ last_slot('spans.started_at', 'spans.ended_at') }}) over (
            partition by spans.{{ owner }}, memberships.place_key order by spans.started_at
        ) as counted_until
    from {{ spans }} as spans
    inner join memberships on spans.access_point_key = memberships.member_access_point_key
    where spans.ended_at >= (select min(slots.slot_started_at) from slots)
),

uncounted as (
    select
        place_key,
        case when counted_until = first_slot then first_slot + interval '15' minute else first_slot end
            as first_slot,
        last_slot,
        count(*) as headcount
    from placed
    group by 1, 2, 3
),

per_slot as (
    select
        place_key,
        headcount,
        {{ each_slot('first_slot', 'last_slot') }} as slot_started_at
    from uncounted
)

select
    place_key,
    slot_started_at,
    cast(sum(headcount) as integer) as headcount
from per_slot
group by place_key, slot_started_at
{%- endmacro %}

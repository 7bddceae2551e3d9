{{ config(materialized='incremental') }}

with

slots as (
    select
        *,
        {{ to_local('slot_started_at') }} as local_slot_start
    from {{ by_period(ref('int_wifi__slots')) }}
),

place_days as (
    select * from {{ by_period(ref('int_wifi__place_days')) }}
),

places as (
    select distinct
        local_date,
        place_key,
        level,
        place,
        building_key,
        floor_key,
        access_point_key
    from place_days
),

memberships as (
    select distinct
        member_access_point_key,
        case level when 'site' then 0 when 'building' then 1 when 'floor' then 2 else 3 end as depth,
        place_key
    from place_days
),

parents as (
    select
        member_access_point_key,
        max(case when depth = 1 then place_key end) as building,
        max(case when depth = 2 then place_key end) as floor
    from memberships
    group by member_access_point_key
),

terms as (
    select
        access_point_key,
        slot_started_at,
        depth,
        cast(sum(people) as integer) as people,
        cast(sum(devices) as integer) as devices
    from (
        select
            *,
            term as people,
            0 as devices
        from ({{ headcount_terms(by_period(ref('fct_stays'), before=2), 'person_key') }})
        union all
        select
            *,
            0 as people,
            term as devices
        from ({{ headcount_terms(by_period(ref('int_wifi__device_spans'), before=2), 'device_key') }})
    ) as owner_terms
    group by access_point_key, slot_started_at, depth
),

counts as (
    select
        memberships.place_key,
        terms.slot_started_at,
        cast(sum(terms.people) as integer) as people,
        cast(sum(terms.devices) as integer) as devices
    from terms
    inner join memberships on terms.access_point_key = memberships.member_access_point_key
    where terms.depth >= memberships.depth
    group by memberships.place_key, terms.slot_started_at
)

select
    places.level,
    places.place,
    places.place_key,
    places.building_key,
    places.floor_key,
    places.access_point_key,
    slots.slot_started_at,
    slots.local_slot_start,
    slots.local_date,
    slots.is_covered,
    case when slots.is_covered then coalesce(counts.people, 0) end as people_count,
    case when slots.is_covered then coalesce(counts.devices, 0) end as device_count,
    coalesce(counts.people, 0) as people_at_least,
    coalesce(counts.devices, 0) as devices_at_least
from slots
inner join places on slots.local_date = places.local_date
left join counts on places.place_key = counts.place_key and slots.slot_started_at = counts.slot_started_at

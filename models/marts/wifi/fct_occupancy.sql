{{ config(materialized='incremental') }}

with

slots as (
    select * from {{ by_period(ref('int_wifi__slots')) }}
),

place_days as (
    select * from {{ by_period(ref('int_wifi__place_days')) }}
),

memberships as (
    select distinct
        member_access_point_key,
        level,
        place_key
    from place_days
),

people as (
    {{ count_per_place_and_slot(by_period(ref('fct_stays'), before=2), 'person_key') }}
),

devices as (
    {{ count_per_place_and_slot(by_period(ref('int_wifi__device_spans'), before=2), 'device_key') }}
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

local_slots as (
    select
        *,
        {{ to_local('slot_started_at') }} as local_slot_start
    from slots
)

select
    places.level,
    places.place,
    places.place_key,
    places.building_key,
    places.floor_key,
    places.access_point_key,
    local_slots.slot_started_at,
    local_slots.local_slot_start,
    local_slots.local_date,
    local_slots.is_covered,
    case when local_slots.is_covered then coalesce(people.headcount, 0) end as people_count,
    case when local_slots.is_covered then coalesce(devices.headcount, 0) end as device_count,
    coalesce(people.headcount, 0) as people_at_least,
    coalesce(devices.headcount, 0) as devices_at_least
from local_slots
inner join places on local_slots.local_date = places.local_date
left join people
    on places.place_key = people.place_key and local_slots.slot_started_at = people.slot_started_at
left join devices
    on places.place_key = devices.place_key and local_slots.slot_started_at = devices.slot_started_at

{{ config(materialized='view') }}

with

daily as (
    select
        level,
        place,
        place_key,
        building_key,
        local_date,
        max(people_count) as peak_people,
        avg(people_count) as mean_people,
        count(people_count) / 4e0 as covered_hours
    from {{ ref('fct_occupancy') }}
    where level in ('site', 'building')
    group by level, place, place_key, building_key, local_date
)

select
    daily.level,
    daily.place,
    daily.place_key,
    buildings.description as building_name,
    daily.local_date,
    days.dow_char as day_of_week,
    days.academic_semester,
    days.academic_week,
    days.public_holiday,
    days.intervention,
    daily.peak_people,
    daily.mean_people,
    daily.covered_hours
from daily
inner join {{ ref('dim_days') }} as days on daily.local_date = days.day
left join {{ ref('dim_buildings') }} as buildings on daily.building_key = buildings.building_key

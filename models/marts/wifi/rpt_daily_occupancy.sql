{{ config(materialized='view') }}

-- The joins come first, because DuckDB 2.0 would scan a bare table once for every few dates.
select
    occupancy.level,
    occupancy.place,
    occupancy.place_key,
    buildings.description as building_name,
    occupancy.local_date,
    days.dow_char as day_of_week,
    days.academic_semester,
    days.academic_week,
    days.public_holiday,
    days.intervention,
    max(occupancy.people_count) as peak_people,
    avg(occupancy.people_count) as mean_people,
    count(occupancy.people_count) / 4e0 as covered_hours
from {{ ref('fct_occupancy') }} as occupancy
inner join {{ ref('dim_days') }} as days on occupancy.local_date = days.day
left join {{ ref('dim_buildings') }} as buildings on occupancy.building_key = buildings.building_key
where occupancy.level in ('site', 'building')
group by 1, 2, 3, 4, 5, 6, 7, 8, 9, 10

{{ config(materialized='view') }}

with

places as (
    select * from {{ ref('int_wifi__places') }}
),

dates as (
    select distinct local_date from {{ ref('int_wifi__slots') }}
)

select
    dates.local_date,
    places.member_access_point_key,
    places.place_key,
    places.level,
    places.place,
    places.building_key,
    places.floor_key,
    places.access_point_key
from places
inner join dates on places.first_date <= dates.local_date

with

access_points as (
    select * from {{ ref('dim_access_points') }}
),

first_dates as (
    select
        access_point_key,
        min(local_date) as first_date
    from {{ ref('int_wifi__access_point_days') }}
    group by access_point_key
),

levels (level, depth) as (
    values ('site', 0), ('building', 1), ('floor', 2), ('access_point', 3)
),

-- Access points with no building, or no floor, together make one place at that level.
places as (
    select
        access_points.access_point_key as member_access_point_key,
        first_dates.first_date,
        levels.level,
        case when levels.depth >= 1 then access_points.building_key end as building_key,
        case when levels.depth >= 2 then access_points.floor_key end as floor_key,
        case when levels.depth = 3 then access_points.access_point_key end as access_point_key,
        case levels.level
            when 'site' then 'site'
            when 'building' then coalesce(access_points.building_key, 'unresolved')
            when 'floor'
                then coalesce(
                    access_points.floor_key, access_points.building_key || '-unresolved', 'unresolved'
                )
            else coalesce(access_points.name, 'unnamed')
        end as place
    from access_points
    inner join first_dates on access_points.access_point_key = first_dates.access_point_key
    cross join levels
)

select
    *,
    {{ surrogate_key(['level', 'building_key', 'floor_key', 'cast(access_point_key as varchar)']) }}
        as place_key
from places

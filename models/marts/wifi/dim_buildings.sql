with

mapped as (
    select * from {{ ref('stg_wifi__buildings') }}
),

named as (
    select
        building_key,
        min(description) as description,
        min(area) as area,
        count(*) as access_point_count
    from {{ ref('dim_access_points') }}
    where is_resolved
    group by building_key
)

select
    coalesce(mapped.building_key, named.building_key) as building_key,
    coalesce(mapped.description, named.description) as description,
    named.area,
    mapped.lon,
    mapped.lat,
    mapped.geometry,
    coalesce(named.access_point_count, 0) as access_point_count,
    mapped.building_key is not null as is_listed
from mapped
full outer join named on mapped.building_key = named.building_key

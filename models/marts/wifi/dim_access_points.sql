with

access_points as (
    select * from {{ ref('int_wifi__listed_access_points') }}
),

matches as (
    select * from {{ ref('int_wifi__access_point_matches') }}
),

buildings as (
    select * from {{ ref('stg_wifi__buildings') }}
),

-- The first pattern that gives a building decides. Names hold no area, so any pattern may add one.
best_matches as (
    select
        * exclude (area),
        first_value(area) over areas_first as area,
        first_value(case when area is not null then rule end) over areas_first as area_rule
    from matches
    where building is not null
    window areas_first as (partition by access_point_key order by area is null, priority, rule)
    qualify row_number() over (partition by access_point_key order by priority, rule) = 1
),

placed_by_seed as (
    select
        * replace (
            coalesce(building, building_key) as building,
            coalesce(resolved_by_name, false) as resolved_by_name,
            concat_ws('; ', 'ap.csv', rule_log) as rule_log
        )
    from access_points
    where coalesce(building, building_key) is not null
),

placed_by_pattern as (
    select
        access_points.* replace (
            coalesce(access_points.area, best_matches.area) as area,
            best_matches.building as building,
            coalesce(access_points.floor, best_matches.floor) as floor,
            coalesce(access_points.apid, best_matches.apid) as apid,
            coalesce(best_matches.field = 'name', false) as resolved_by_name,
            concat_ws(
                '; ',
                coalesce(best_matches.rule, 'unresolved'),
                'area from ' || nullif(best_matches.area_rule, best_matches.rule)
            ) as rule_log
        )
    from access_points
    left join best_matches on access_points.access_point_key = best_matches.access_point_key
    where coalesce(access_points.building, access_points.building_key) is null
),

placed as (
    select * from placed_by_seed
    union all
    select * from placed_by_pattern
),

-- Controllers are not consistent in case, so one building must not become two.
mapped as (
    select
        placed.* replace (
            coalesce(
                buildings.building_key, upper(coalesce(placed.building_key, placed.building))
            ) as building_key,
            coalesce(placed.description, buildings.description) as description
        )
    from placed
    left join buildings
        on upper(coalesce(placed.building_key, placed.building)) = upper(buildings.building_key)
)

select
    access_point_key,
    name,
    path,
    area,
    building,
    floor,
    apid,
    resolved_by_name,
    rule_log,
    building_key,
    description,
    nusit_prefix,
    nusit_description,
    coalesce(floor_key, building_key || '-' || upper(regexp_replace(floor, '^0+(.)', '\1')))
        as floor_key,
    building_key is not null as is_resolved,
    is_listed,
    is_seen
from mapped

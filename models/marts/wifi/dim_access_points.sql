with

access_points as (
    select
        *,
        coalesce(building, building_key) is not null as is_placed
    from {{ ref('int_wifi__listed_access_points') }}
),

matches as (
    select * from {{ ref('int_wifi__access_point_matches') }}
),

buildings as (
    select * from {{ ref('stg_wifi__buildings') }}
),

-- The first pattern that gives a building decides. Names hold no area, so any pattern may add one.
ranked_matches as (
    select
        *,
        first_value(area) over areas_first as any_area,
        first_value(case when area is not null then rule end) over areas_first as area_rule,
        row_number() over (partition by access_point_key order by priority, rule) as choice
    from matches
    where building is not null
    window areas_first as (partition by access_point_key order by area is null, priority, rule)
),

-- No pattern applies where ap.csv gives a building.
placed as (
    select
        listed.access_point_key,
        listed.name,
        listed.path,
        coalesce(listed.area, best.any_area) as area,
        coalesce(listed.building, listed.building_key, best.building) as building,
        coalesce(listed.floor, best.floor) as floor,
        coalesce(listed.apid, best.apid) as apid,
        coalesce(
            case when listed.is_placed then listed.resolved_by_name else best.field = 'name' end, false
        ) as resolved_by_name,
        case
            when listed.is_placed then concat_ws('; ', 'ap.csv', listed.rule_log)
            else
                concat_ws(
                    '; ', coalesce(best.rule, 'unresolved'), 'area from ' || nullif(best.area_rule, best.rule)
                )
        end as rule_log,
        -- Controllers are not consistent in case, so one building must not become two.
        {{ upper_case('coalesce(listed.building_key, listed.building, best.building)') }}
            as plain_building_key,
        listed.description,
        listed.nusit_prefix,
        listed.nusit_description,
        listed.floor_key,
        listed.is_listed,
        listed.is_seen
    from access_points as listed
    left join ranked_matches as best
        on listed.access_point_key = best.access_point_key and best.choice = 1 and not listed.is_placed
),

mapped as (
    select
        placed.*,
        coalesce(buildings.building_key, placed.plain_building_key) as building_key,
        buildings.description as building_description
    from placed
    left join buildings on placed.plain_building_key = {{ upper_case('buildings.building_key') }}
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
    coalesce(description, building_description) as description,
    nusit_prefix,
    nusit_description,
    coalesce(floor_key, building_key || '-' || {{ upper_case(replaced('floor', "'^0+(.)'", "'\\1'")) }})
        as floor_key,
    building_key is not null as is_resolved,
    is_listed,
    is_seen
from mapped

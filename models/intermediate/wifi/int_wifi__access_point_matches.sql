{{ config(materialized='view') }}

with

access_points as (
    select distinct
        access_point_key,
        access_point,
        path
    from {{ ref('stg_wifi__radios') }}
),

patterns as (
    select * from {{ ref('access_point_patterns') }}
),

attempts as (
    select
        access_points.access_point_key,
        patterns.*,
        case patterns.field
            when 'name' then access_points.access_point
            when 'path' then access_points.path
        end as matched_text
    from access_points
    cross join patterns
),

-- One replacement fills all four templates, because each call compiles its pattern anew.
matches as (
    select
        access_point_key,
        rule,
        priority,
        field,
        string_split(
            regexp_replace(
                matched_text,
                '^(?:' || pattern || ')$',
                concat(area, chr(31), building, chr(31), floor, chr(31), apid)
            ),
            chr(31)
        ) as parts
    from attempts
)

select
    access_point_key,
    rule,
    priority,
    field,
    {{ clean_name('parts[1]') }} as area,
    {{ clean_name('parts[2]') }} as building,
    {{ clean_name('parts[3]') }} as floor,
    {{ clean_name('parts[4]') }} as apid
from matches
where len(parts) = 4

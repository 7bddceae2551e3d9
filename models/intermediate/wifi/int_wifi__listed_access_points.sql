{{ config(materialized='view') }}

with

seen as (
    select distinct
        access_point_key,
        access_point as name,
        path
    from {{ ref('stg_wifi__radios') }}
),

listed as (
    select
        *,
        {{ surrogate_key(['name', 'path']) }} as row_key
    from {{ ref('ap') }}
),

-- A row with no path stands for its name under any path, unless another row names that path.
matches as (
    select
        seen.*,
        listed.row_key,
        row_number() over (partition by seen.access_point_key order by listed.path nulls last) as choice
    from seen
    left join listed
        on seen.name = listed.name and (listed.path is null or seen.path = listed.path)
),

access_points as (
    select
        access_point_key,
        name,
        path,
        row_key,
        true as is_seen
    from matches
    where choice = 1
    union all
    select
        row_key as access_point_key,
        name,
        path,
        row_key,
        false as is_seen
    from listed
    where not exists (
        select 1 from matches
        where matches.row_key = listed.row_key
    )
)

select
    access_points.access_point_key,
    access_points.name,
    access_points.path,
    listed.area,
    listed.building,
    listed.floor,
    listed.apid,
    listed.resolved_by_name,
    listed.rule_log,
    listed.building_key,
    listed.description,
    listed.nusit_prefix,
    listed.nusit_description,
    listed.floor_key,
    listed.row_key is not null as is_listed,
    access_points.is_seen
from access_points
left join listed on access_points.row_key = listed.row_key

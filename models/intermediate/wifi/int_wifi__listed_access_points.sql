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
    select * from {{ ref('ap') }}
),

-- A row with no path stands for its name under any path, unless another row names that path.
seen_with_rows as (
    select
        seen.*,
        listed.* exclude (name, path),
        listed.name is not null as is_listed,
        true as is_seen
    from seen
    left join listed
        on seen.name = listed.name and (listed.path is null or seen.path = listed.path)
    qualify row_number() over (partition by seen.access_point_key order by listed.path nulls last) = 1
),

never_seen as (
    select
        {{ surrogate_key(['listed.name', 'listed.path']) }} as access_point_key,
        listed.*,
        true as is_listed,
        false as is_seen
    from listed
    where not exists (
        select 1 from seen
        where seen.name = listed.name and (listed.path is null or seen.path = listed.path)
    )
)

select * from seen_with_rows
union all by name
select * from never_seen

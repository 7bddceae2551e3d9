{{ config(materialized='view') }}

select
    name,
    path,
    area,
    building,
    floor,
    apid,
    cast(null as boolean) as resolved_by_name,
    cast(null as varchar) as rule_log,
    building_key,
    description,
    nusit_prefix,
    nusit_description,
    floor_key
from {{ ref('dim_access_points') }}
where not is_resolved and not is_listed and name is not null

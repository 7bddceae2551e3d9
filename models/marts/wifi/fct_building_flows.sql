{{ config(materialized='incremental') }}

with

moves as (
    select
        *,
        {{ local_hour_start('started_at') }} as hour_started_at
    from {{ by_period(ref('fct_building_visits')) }}
    where origin_building_key is not null
)

select
    origin_building_key,
    building_key as destination_building_key,
    hour_started_at,
    local_date,
    cast(hour({{ to_local('hour_started_at') }}) as integer) as local_hour,
    count(*) as move_count,
    count(distinct person_key) as people_count,
    round(sum(transit_seconds), 3) as transit_seconds
from moves
group by origin_building_key, building_key, hour_started_at, local_date

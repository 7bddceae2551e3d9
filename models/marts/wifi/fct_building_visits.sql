{{ config(materialized='incremental', meta={'rows_per_batch': 4000000}) }}

with

-- Earlier days tell where the first visit of a day came from.
stays as (
    select * from {{ by_period(ref('fct_stays'), before=2) }}
),

buildings as (
    select distinct
        member_access_point_key,
        building_key
    from {{ by_period(ref('int_wifi__place_days')) }}
    where level = 'building' and building_key is not null
),

sequenced as (
    select
        stays.person_key,
        buildings.building_key,
        stays.started_at,
        stays.ended_at,
        stays.local_date,
        lag(buildings.building_key) over in_order as previous_building_key,
        lag(stays.local_date) over in_order as previous_date,
        {{ seconds_between('lag(stays.ended_at) over in_order', 'stays.started_at') }} as gap_seconds
    from stays
    inner join buildings on stays.access_point_key = buildings.member_access_point_key
    window in_order as (partition by stays.person_key order by stays.started_at)
),

linked as (
    select
        *,
        coalesce(
            building_key = previous_building_key
            and gap_seconds < {{ 60 * number_setting('visit_gap_minutes', 0, 720) }},
            false
        ) as continues,
        building_key != previous_building_key
        and gap_seconds <= {{ 60 * number_setting('max_transit_minutes', 0, 720) }} as is_move
    from sequenced
),

assigned as (
    select
        *,
        max(case when not continues or local_date != previous_date then started_at end)
            over (partition by person_key order by started_at rows unbounded preceding)
            as visit_started_at
    from linked
)

select
    person_key,
    building_key,
    visit_started_at as started_at,
    max(ended_at) as ended_at,
    {{ seconds_between('visit_started_at', 'max(ended_at)') }} as duration_seconds,
    local_date,
    count(*) as stay_count,
    bool_and(continues) as is_continuation,
    max(case when is_move then previous_building_key end) as origin_building_key,
    max(case when is_move then gap_seconds end) as transit_seconds
from assigned
group by person_key, building_key, visit_started_at, local_date

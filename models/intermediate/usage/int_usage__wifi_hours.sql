{{ config(materialized='incremental', meta={'rows_per_batch': 12000000}) }}

{% set hours_touched = time_steps(local_hour_start('started_at'), 'ended_at', 1, 'hour') %}

with

access_points as (
    select * from {{ ref('dim_access_points') }}
),

-- A session of 24 hours can span a day of 23.
sessions as (
    select * from {{ by_period(ref('fct_sessions'), before=2) }}
    where not is_overlong
),

session_hours as (
    select * from {{ unnested('sessions', hours_touched, 'hour_started_at') }}
),

building_hours as (
    select
        session_hours.hour_started_at,
        coalesce(access_points.building_key, '') as building_key,
        count(case when session_hours.started_at >= session_hours.hour_started_at then 1 end)
            as wifi_sessions,
        cast(round(sum(cast({{ seconds_between(
            'greatest(session_hours.started_at, session_hours.hour_started_at)',
            "least(session_hours.ended_at, session_hours.hour_started_at + interval '1' hour)"
        ) }} as decimal(18, 6)))) as bigint) as wifi_connected_seconds
    from session_hours
    inner join access_points on session_hours.access_point_key = access_points.access_point_key
    group by 1, 2
)

{% for indicator in ['wifi_sessions', 'wifi_connected_seconds'] %}
    {% if not loop.first %}union all{% endif %}
    select
        hour_started_at,
        {{ local_date('hour_started_at') }} as local_date,
        '{{ indicator }}' as indicator,
        building_key as subject,
        '' as detail,
        {{ indicator }} as value
    from building_hours
    where {{ indicator }} > 0
{% endfor %}

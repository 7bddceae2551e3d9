{{ config(materialized='incremental') }}

{% set first_hour = number_setting('classes_start_hour', 0, 24) %}
{% set last_hour = number_setting('classes_end_hour', first_hour, 24) %}

with

meetings as (
    select *
    from {{ by_period(ref('fct_meetings'), changes=[ref('fct_meetings'), ref('int_proximity__label_days')]) }}
),

edges as (
    {{ meetings_of_nodes('meetings', lookup(ref('dim_proximity_devices'))) }}
),

calendar as (
    select * from {{ by_period(ref('day'), column='day') }}
),

class_hours as (
    select
        dates.local_date,
        {{ to_utc(add_seconds('dates.local_date', first_hour * 3600)) }} as started_at,
        {{ to_utc(add_seconds('dates.local_date', last_hour * 3600)) }} as ended_at
    from (select distinct local_date from meetings) as dates
    left join calendar on dates.local_date = calendar.day
    where {{ is_weekday('dates.local_date') }} and not coalesce(calendar.public_holiday, false)
),

timed as (
    select
        edges.*,
        case
            when class_hours.local_date is null then 0
            else {{ seconds_between(
                'greatest(edges.started_at, class_hours.started_at)',
                'least(edges.ended_at, class_hours.ended_at)'
            ) }}
        end as seconds_in_class_hours
    from edges
    left join class_hours
        on
            edges.local_date = class_hours.local_date
            and edges.started_at < class_hours.ended_at
            and edges.ended_at > class_hours.started_at
)

select
    local_date,
    node_1,
    node_2,
    count(*) as meeting_count,
    count(*) filter (where is_continuation) as continuation_count,
    cast(sum(sighting_count) as bigint) as sighting_count,
    cast(sum(duration_minutes) as bigint) as duration_minutes,
    {{ total_seconds('duration_seconds') }} as duration_seconds,
    {% for place in ['public', 'class', 'path'] %}
        {{ total_seconds("case when location = '" ~ place ~ "' then duration_seconds else 0 end") }}
            as {{ place }}_seconds,
    {% endfor %}
    {{ total_seconds('duration_seconds - seconds_in_class_hours') }} as outside_class_hours_seconds
from timed
group by local_date, node_1, node_2

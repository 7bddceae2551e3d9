{% set counts = ['session', 'overlong_session', 'clock_fault', 'access_point_conflict'] %}

with

slots as (
    select * from {{ ref('int_wifi__slots') }}
),

calendar as (
    select * from {{ ref('day') }}
),

hours as (
    select
        local_date,
        bool_or(has_session) as has_session,
        bool_or(has_pull) as has_pull,
        bool_or(is_logged_without_pulls) as is_logged_without_pulls,
        count(*) filter (where not is_covered) as uncovered_slots
    from slots
    group by local_date, hour_started_at
),

logged_days as (
    select
        local_date,
        count(*) as hour_count,
        count(*) filter (where not has_session) as number_of_missing_hours,
        case
            when
                bool_or(has_pull)
                or (
                    (select bool_or(slots.has_pull) from slots)
                    and not bool_or(is_logged_without_pulls)
                )
                then count(*) filter (where not has_pull)
        end as pull_hours_missing,
        sum(uncovered_slots) / 4e0 as uncovered_hours
    from hours
    group by local_date
),

starts as (
    select
        {% for name in counts %}
            cast(sum({{ name }}_count) as bigint) as {{ name }}_count,
        {% endfor %}
        local_date
    from {{ ref('int_wifi__session_slots') }}
    group by local_date
),

extent as (
    select
        min(day) as first_day,
        max(day) as last_day
    from (
        select day from calendar
        union all
        select local_date from logged_days
        union all
        select local_date from starts
    ) as known_days
),

days as (
    select cast(midnight as date) as day
    from {{ unnested('extent', time_steps('first_day', 'last_day', 1, 'day'), 'midnight') }}
)

select
    days.day,
    cast({{ day_of_week_from_sunday('days.day') }} as integer) as dow_number,
    {{ formatted_date('days.day', '%a') }} as dow_char,
    cast(month(days.day) as integer) as month_number,
    {{ formatted_date('days.day', '%b') }} as month_char,
    calendar.academic_year,
    calendar.academic_semester,
    calendar.academic_week,
    calendar.public_holiday,
    calendar.intervention,
    logged_days.pull_hours_missing,
    logged_days.number_of_missing_hours,
    logged_days.uncovered_hours,
    logged_days.hour_count,
    {% for name in counts %}
        coalesce(starts.{{ name }}_count, 0) as {{ name }}_count,
    {% endfor %}
    logged_days.local_date is not null as is_within_log,
    calendar.day is not null as is_listed
from days
left join calendar on days.day = calendar.day
left join logged_days on days.day = logged_days.local_date
left join starts on days.day = starts.local_date

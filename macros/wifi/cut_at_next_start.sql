{# The CTEs up to `cut_sessions`: each of `sessions` ends where its owner's next one starts, so an
   owner is in one place at a time. `device_days` tells the owner's first start on each date, which
   saves reading the sessions of later dates. #}
{% macro cut_at_next_start(sessions, owner, device_days) -%}
next_days as (
    select
        {{ owner }},
        local_date,
        lead(min(first_started_at)) over (partition by {{ owner }} order by local_date) as first_started_at
    from {{ device_days }} as device_days
    where first_started_at is not null
    group by {{ owner }}, local_date
),

sequenced as (
    select
        sessions.*,
        coalesce(
            lead(sessions.started_at) over (
                partition by sessions.{{ owner }}, sessions.local_date
                order by sessions.started_at, sessions.ended_at, sessions.access_point_key
            ),
            next_days.first_started_at
        ) as next_started_at
    from {{ sessions }} as sessions
    inner join next_days
        on sessions.{{ owner }} = next_days.{{ owner }} and sessions.local_date = next_days.local_date
),

-- Of sessions that start together, under two accounts, the longest is kept.
cut_sessions as (
    select
        {{ owner }},
        {% if owner != 'device_key' %}device_key,{% endif %}
        access_point_key,
        started_at,
        least(ended_at, coalesce(next_started_at, ended_at)) as ended_at,
        local_date
    from sequenced
    where next_started_at is distinct from started_at
)
{%- endmacro %}

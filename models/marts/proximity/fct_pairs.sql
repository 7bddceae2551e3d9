{% set parts = ['public', 'class', 'path', 'outside_class_hours'] %}

with

totals as (
    select
        node_1,
        node_2,
        cast(sum(meeting_count - continuation_count) as bigint) as meeting_count,
        cast(sum(sighting_count) as bigint) as sighting_count,
        {{ total_seconds('duration_seconds') }} as duration_seconds,
        {% for part in parts %}
            {{ total_seconds(part ~ '_seconds') }} as {{ part }}_seconds,
        {% endfor %}
        count(*) as days_met,
        min(local_date) as first_date,
        max(local_date) as last_date
    from {{ ref('fct_pair_days') }}
    group by node_1, node_2
)

select
    node_1,
    node_2,
    meeting_count,
    sighting_count,
    duration_seconds,
    days_met,
    first_date,
    last_date,
    {% for part in parts %}
        {{ part }}_seconds / nullif(duration_seconds, 0) as {{ part }}_share,
    {% endfor %}
    -- Not minutes: rounding them down erases the short contacts, which are most of them.
    ln(1 + sighting_count) as weight
from totals

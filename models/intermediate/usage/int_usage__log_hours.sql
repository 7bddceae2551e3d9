{{ config(materialized='incremental', meta={'rows_per_batch': 2000000}) }}

{% set changes = [ref('int_usage__log_changes')] %}
{% set slot_minutes = 10 %}

with

counts as (
    select * from {{ by_period(ref('int_usage__log_counts'), changes=changes, near='logged_date') }}
),

folded_minutes as (
    select *
    from {{ by_period(ref('stg_usage__folded_minutes'), changes=changes, changes_where='is_folded') }}
),

logs as (
    select * from {{ lookup(ref('int_usage__logs')) }}
),

per_file as (
    select
        site,
        feed,
        hour_started_at,
        {{ to_local('hour_started_at') }} as local_hour,
        local_date,
        indicator,
        subject,
        detail,
        value,
        active_minutes
    from counts

    union all

    select
        logs.site,
        logs.feed,
        folded_minutes.hour_started_at,
        folded_minutes.local_hour,
        folded_minutes.local_date,
        folded_minutes.indicator,
        folded_minutes.subject,
        '' as detail,
        null as value,
        folded_minutes.active_minutes
    from folded_minutes
    inner join logs on folded_minutes.file_id = logs.file_id
),

-- Minutes do not add up across files, so their masks are merged first.
hours as (
    select
        site,
        feed,
        hour_started_at,
        local_hour,
        local_date,
        indicator,
        subject,
        detail,
        cast(sum(value) as bigint) as value,
        {{ merged_masks('active_minutes') }} as active_minutes
    from per_file
    group by site, feed, hour_started_at, local_hour, local_date, indicator, subject, detail
)

select
    site,
    feed,
    hour_started_at,
    local_hour,
    local_date,
    indicator,
    subject,
    detail,
    case
        when active_minutes is null then value
        when indicator = 'uptime_minutes' then {{ minutes_in_mask('active_minutes') }}
        -- Slots are counted from the hour's first request, and one request makes its slot active.
        else
            0
            {% for skipped in range(0, 60, slot_minutes) %}
                + case
                    when {{ has_minute_after_first('active_minutes', skipped, slot_minutes) }}
                        then {{ slot_minutes }}
                    else 0
                end
            {% endfor %}
    end as value
from hours
-- So that a build of some days can skip the blocks of the others.
order by local_date

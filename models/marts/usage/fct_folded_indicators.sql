{{ config(materialized='incremental', meta={'period_column': 'year_start'}) }}

{% set changes = [ref('int_usage__year_changes')] %}
{% set year_start = start_of('year', 'local_date') %}

with

hours as (
    select * from {{ by_period(ref('int_usage__hours'), column=year_start, changes=changes) }}
),

retention as (
    select * from {{ by_period(ref('int_usage__retention'), column=year_start, changes=changes) }}
),

folded_counts as (
    select * from {{ by_period(ref('stg_usage__folded_counts'), changes=changes) }}
),

imported_rows as (
    select * from {{ by_period(ref('int_usage__imported_rows'), column='local_date', changes=changes) }}
),

logs as (
    select * from {{ lookup(ref('int_usage__logs')) }}
),

parts as (
    select
        hours.site,
        hours.feed,
        {{ start_of('year', 'hours.local_date') }} as year_start,
        hours.indicator,
        hours.subject,
        hours.detail,
        hours.hour_started_at as first_hour_at,
        hours.hour_started_at as last_hour_at,
        hours.value
    from hours
    inner join retention
        on
            hours.site = retention.site
            and hours.feed = retention.feed
            and hours.local_date = retention.local_date
    where not retention.is_kept

    union all

    select
        logs.site,
        logs.feed,
        folded_counts.year_start,
        folded_counts.indicator,
        folded_counts.subject,
        folded_counts.detail,
        folded_counts.first_hour_at,
        folded_counts.last_hour_at,
        folded_counts.value
    from folded_counts
    inner join logs on folded_counts.file_id = logs.file_id

    union all

    select
        site,
        feed,
        local_date as year_start,
        indicator,
        subject,
        detail,
        first_hour_at,
        last_hour_at,
        value
    from imported_rows
    where is_folded
)

select
    site,
    feed,
    year_start,
    indicator,
    subject,
    detail,
    min(first_hour_at) as first_hour_at,
    max(last_hour_at) as last_hour_at,
    cast(sum(value) as bigint) as value
from parts
group by site, feed, year_start, indicator, subject, detail

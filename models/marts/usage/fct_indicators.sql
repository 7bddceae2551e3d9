{{ config(materialized='incremental') }}

with

hours as (
    select * from {{ by_period(ref('int_usage__hours'), changes=[ref('int_usage__hour_changes')]) }}
),

retention as (
    select * from {{ by_period(ref('int_usage__retention')) }}
)

select
    hours.site,
    hours.feed,
    hours.hour_started_at,
    hours.local_date,
    cast(year(hours.local_date) as smallint) as year,
    cast(month(hours.local_date) as smallint) as month,
    cast(day(hours.local_date) as smallint) as day,
    cast({{ day_of_week_from_sunday('hours.local_date') }} as smallint) as day_of_week,
    cast(hour(hours.local_hour) as smallint) as hour,
    hours.indicator,
    hours.subject,
    hours.detail,
    hours.value
from hours
inner join retention
    on hours.site = retention.site and hours.feed = retention.feed and hours.local_date = retention.local_date
where retention.is_kept
-- In this order most columns are long runs, which take almost no space. Each block carries a
-- dictionary of its paths, and splitting the pages into any two groups halves that.
order by
    hours.feed,
    hours.site,
    case when hours.indicator = 'page_visits' then mod(length(hours.detail), 2) end,
    hours.hour_started_at,
    hours.value

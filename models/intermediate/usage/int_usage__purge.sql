{{ config(post_hook="{{ copresence.fold_and_purge(this) }}", meta={'built_locally': true}) }}

with

spans as (
    select * from {{ ref('int_usage__log_spans') }}
),

days as (
    select
        site,
        feed,
        first_local_date as local_date
    from spans
    union distinct
    select
        site,
        feed,
        last_local_date as local_date
    from spans
),

retention as (
    {{ with_retention('days') }}
),

-- A logged date is purged for all of a site's files at once, when none of its hours is kept.
raw_spans as (
    select
        spans.file_id,
        spans.logged_date,
        bool_or(retention.is_kept) over (partition by spans.site, spans.feed, spans.logged_date) as is_kept
    from spans
    inner join retention
        on
            spans.site = retention.site
            and spans.feed = retention.feed
            and spans.last_local_date = retention.local_date
    where not spans.is_folded
)

select distinct
    file_id,
    logged_date
from raw_spans
where not is_kept

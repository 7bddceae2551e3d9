{{ config(materialized='view') }}

with

past_days as (
    select * from {{ ref('int_usage__retention') }}
    where not is_kept
),

changes as (
    select
        period,
        fingerprint,
        row_count
    from {{ ref('int_usage__hour_changes') }}
    where cast(period as date) in (select local_date from past_days)

    union all

    select
        local_date as period,
        concat_ws('|', site, feed) as fingerprint,
        0 as row_count
    from past_days

    union all

    select
        period,
        concat_ws('|', version, last_at, logged_row_count) as fingerprint,
        logged_row_count as row_count
    from {{ ref('int_usage__log_changes') }}
    where is_folded

    union all

    select
        {{ each_step(
            start_of('year', "first_hour_at - interval '1' day"), "last_hour_at + interval '1' day", '1 year'
        ) }} as period,
        file_key as fingerprint,
        0 as row_count
    from {{ ref('int_usage__standing_exports') }}
)

select
    {{ start_of('year', 'period') }} as period,
    period as changed_day,
    fingerprint,
    row_count
from changes

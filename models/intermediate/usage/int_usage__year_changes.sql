{{ config(materialized='view') }}

{% set export_years = time_steps(
    start_of('year', "first_hour_at - interval '1' day"), "last_hour_at + interval '1' day", 1, 'year'
) %}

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
        {{ joined_values(['version', 'last_at', 'logged_row_count']) }} as fingerprint,
        logged_row_count as row_count
    from {{ ref('int_usage__log_changes') }}
    where is_folded

    union all

    select
        period,
        file_key as fingerprint,
        0 as row_count
    from {{ unnested(ref('int_usage__standing_exports'), export_years, 'period') }}
)

select
    {{ start_of('year', 'period') }} as period,
    period as changed_day,
    fingerprint,
    row_count
from changes

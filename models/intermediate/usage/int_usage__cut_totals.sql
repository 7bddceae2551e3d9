{{ config(materialized='view') }}

with

exports as (
    select * from {{ ref('int_usage__standing_exports') }}
),

totals as (
    select * from {{ ref('stg_usage__exported_rows') }}
    where is_folded
)

select
    totals.file_id,
    totals.site,
    exports.export_number,
    totals.local_date as year_start,
    totals.feed,
    totals.indicator,
    totals.subject,
    totals.detail,
    totals.first_hour_at,
    totals.last_hour_at
from totals
inner join exports on totals.file_id = exports.file_id and totals.site = exports.site
inner join exports as later
    on
        {{ is_later_export_of('totals.feed') }}
        and totals.last_hour_at >= later.first_hour_at
        and totals.first_hour_at <= later.last_hour_at
group by
    totals.file_id, totals.site, exports.export_number, totals.local_date, totals.feed,
    totals.indicator, totals.subject, totals.detail, totals.first_hour_at, totals.last_hour_at
having not bool_or(totals.first_hour_at >= later.first_hour_at and totals.last_hour_at <= later.last_hour_at)

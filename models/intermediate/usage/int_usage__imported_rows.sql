{{ config(materialized='view') }}

with

exports as (
    select * from {{ ref('int_usage__standing_exports') }}
),

exported_rows as (
    select * from {{ ref('stg_usage__exported_rows') }}
),

cut_totals as (
    select * from {{ ref('int_usage__cut_totals') }}
)

select exported_rows.*
from exported_rows
inner join exports on exported_rows.file_id = exports.file_id and exported_rows.site = exports.site
-- A later export owns its whole range, the hours in which it has nothing included.
left join exports as later
    on
        {{ is_later_export_of('exported_rows.feed') }}
        and exported_rows.first_hour_at >= later.first_hour_at
        and exported_rows.last_hour_at <= later.last_hour_at
-- But a folded total cannot be split, so one that reaches beyond that range keeps all its hours.
left join cut_totals
    on
        exported_rows.site = cut_totals.site
        and exported_rows.feed = cut_totals.feed
        and exported_rows.indicator = cut_totals.indicator
        and exported_rows.subject = cut_totals.subject
        and exported_rows.detail = cut_totals.detail
        and exports.export_number > cut_totals.export_number
        and exported_rows.last_hour_at >= cut_totals.first_hour_at
        and exported_rows.first_hour_at <= cut_totals.last_hour_at
where later.site is null and cut_totals.site is null

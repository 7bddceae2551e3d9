{{ config(materialized='view') }}

select * from {{ ref('stg_phones__lines') }}
union all
select * from {{ ref('stg_phones__app_log') }}
union all
select * from {{ ref('stg_phones__calls') }}
union all
select * from {{ ref('stg_phones__identifiers') }}
union all
select * from {{ ref('stg_phones__survey_timings') }}
union all
select * from {{ ref('stg_phones__wifi') }}

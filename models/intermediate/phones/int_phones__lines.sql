{{ config(materialized='view') }}

with

plain_lines as (
    select * from {{ ref('stg_phones__lines') }}
),

uploads as (
    select * from {{ ref('stg_phones__uploads') }}
)

select
    uploads.participant_id,
    uploads.stream,
    plain_lines.utc_time,
    coalesce(plain_lines.other_header, uploads.header) as uploaded_header,
    plain_lines.uploaded_text
from plain_lines
inner join uploads on plain_lines.file_id = uploads.file_id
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

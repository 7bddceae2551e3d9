{{ config(materialized='view') }}

with

spans as (
    select * from {{ ref('stg_audit__file_spans') }}
),

files as (
    select * from {{ ref('stg_audit__files') }}
)

select
    spans.*,
    files.load_key,
    {{ local_date('spans.first_at') }} as first_local_date,
    {{ local_date('spans.last_at') }} as last_local_date
from spans
inner join files on spans.file_id = files.file_id

{{ config(tags=['ledger']) }}

with

rejected_lines as (
    select * from {{ ref('stg_audit__rejected_lines') }}
),

files as (
    select * from {{ ref('stg_audit__files') }}
)

select
    rejected_lines.file_id,
    files.feed,
    files.path,
    rejected_lines.line_number,
    rejected_lines.reason
from rejected_lines
inner join files on rejected_lines.file_id = files.file_id

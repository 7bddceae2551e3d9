with

spans as (
    select * from {{ ref('int_audit__file_spans') }}
),

uploads as (
    select * from {{ ref('stg_phones__uploads') }}
)

select
    uploads.stream,
    date_trunc('hour', spans.first_at) as period,
    {{ checksum(['spans.load_key', 'spans.row_count']) }} as files_hash,
    cast(sum(spans.row_count) as bigint) as row_count
from spans
inner join uploads on spans.file_id = uploads.file_id
group by uploads.stream, date_trunc('hour', spans.first_at)

{{ config(materialized='view') }}

-- A reading has no time, so its block of ids is filed under the date of the block's first trace.
select
    id_ranges.id_block,
    id_ranges.first_trace_id,
    id_ranges.last_trace_id,
    coalesce(min(id_ranges.first_local_date) over (partition by id_ranges.id_block), date '1970-01-01')
        as period,
    files.load_key,
    id_ranges.row_count
from {{ ref('stg_proximity__trace_id_ranges') }} as id_ranges
inner join {{ ref('stg_audit__files') }} as files on id_ranges.file_id = files.file_id

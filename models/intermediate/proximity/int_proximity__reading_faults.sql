{{ config(materialized='incremental', meta={'period_column': 'period', 'rows_per_batch': 12000000}) }}

{% set id_blocks = ref('int_proximity__id_blocks') %}

with

blocks as (
    select
        id_block,
        period,
        min(first_trace_id) as first_trace_id,
        max(last_trace_id) as last_trace_id
    from {{ by_period(id_blocks, changes=[id_blocks]) }}
    group by 1, 2
),

-- Both joins repeat the block as a range of ids, by which the scans skip history.
trace_ids as (
    select
        traces.trace_id,
        min({{ quick_key(['imei', 'logged_at']) }}) != max({{ quick_key(['imei', 'logged_at']) }})
            as is_reused
    from {{ lookup(ref('stg_proximity__traces')) }} as traces
    inner join blocks
        on
            traces.id_block = blocks.id_block
            and traces.trace_id between blocks.first_trace_id and blocks.last_trace_id
    group by 1
),

readings as (
    select
        blocks.period,
        all_readings.file_id,
        all_readings.trace_id
    from {{ lookup(ref('stg_proximity__readings')) }} as all_readings
    inner join blocks
        on
            all_readings.id_block = blocks.id_block
            and all_readings.trace_id between blocks.first_trace_id and blocks.last_trace_id
)

select
    readings.period,
    readings.file_id,
    case when trace_ids.is_reused then 'reading_of_reused_trace' else 'reading_without_trace' end
        as fault,
    count(*) as line_count
from readings
left join trace_ids on readings.trace_id = trace_ids.trace_id
where coalesce(trace_ids.is_reused, true)
group by 1, 2, 3

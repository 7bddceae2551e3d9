{{ config(materialized='view') }}

with

ranges as (
    select
        id_ranges.*,
        files.load_key
    from {{ ref('stg_proximity__trace_id_ranges') }} as id_ranges
    inner join {{ ref('stg_audit__files') }} as files on id_ranges.file_id = files.file_id
),

trace_days as (
    select *
    from {{ unnested('ranges', time_steps('first_local_date', 'last_local_date', 1, 'day'), 'period') }}
    where is_of_traces
)

select
    period,
    load_key,
    row_count
from trace_days
union all
-- Readings have no time. They can belong to any day whose trace ids overlap theirs.
select
    trace_days.period,
    readings.load_key,
    readings.row_count
from ranges as readings
inner join trace_days
    on
        readings.id_block = trace_days.id_block
        and readings.first_trace_id <= trace_days.last_trace_id
        and readings.last_trace_id >= trace_days.first_trace_id
where not readings.is_of_traces
union all
select * from {{ built_periods(ref('int_phones__scan_readings')) }}

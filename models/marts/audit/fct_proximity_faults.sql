with

traces as (
    select
        file_id,
        trace_id,
        {{ quick_key(['imei', 'logged_at']) }} as scan_key
    from {{ ref('stg_proximity__traces') }}
),

trace_ids as (
    select
        trace_id,
        min(scan_key) != max(scan_key) as is_reused
    from traces
    group by trace_id
),

faults as (
    select
        readings.file_id,
        case when trace_ids.is_reused then 'reading_of_reused_trace' else 'reading_without_trace' end
            as fault,
        1 as line_count
    from {{ ref('stg_proximity__readings') }} as readings
    left join trace_ids on readings.trace_id = trace_ids.trace_id
    where coalesce(trace_ids.is_reused, true)
    union all
    select
        file_id,
        'date_not_in_year' as fault,
        sighting_count as line_count
    from {{ ref('stg_proximity__event_packs') }}
    where logged_date is null and study_year is not null
)

select
    files.file_key,
    faults.fault,
    cast(sum(faults.line_count) as bigint) as line_count
from faults
inner join {{ ref('stg_audit__files') }} as files on faults.file_id = files.file_id
group by files.file_key, faults.fault

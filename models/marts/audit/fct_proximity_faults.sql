with

faults as (
    select
        file_id,
        fault,
        line_count
    from {{ ref('int_proximity__reading_faults') }}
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

with

listed as (
    select
        file_id,
        count(*) as line_count
    from {{ ref('fct_rejected_lines') }}
    group by file_id
)

select
    files.path,
    files.lines_rejected,
    listed.line_count
from {{ ref('fct_files') }} as files
left join listed on files.file_id = listed.file_id
where files.lines_rejected != coalesce(listed.line_count, 0)

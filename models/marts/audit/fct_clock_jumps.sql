with

spans as (
    select
        *,
        max(last_at) over (
            partition by file_id order by first_at, last_at rows between unbounded preceding and 1 preceding
        ) as previous_at
    from {{ ref('int_usage__log_spans') }}
),

files as (
    select * from {{ ref('stg_audit__files') }}
)

select
    files.file_key,
    spans.site,
    spans.feed,
    spans.previous_at as earlier_at,
    spans.first_at as later_at
from spans
inner join files on spans.file_id = files.file_id
where spans.first_at > spans.previous_at + interval '28' day

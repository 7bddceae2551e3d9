{{ config(materialized='view') }}

with

logs as (
    select * from {{ ref('int_usage__logs') }}
),

spans as (
    select
        logs.file_id,
        logs.site,
        logs.feed,
        cast(spans.first_logged_at as date) as logged_date,
        {% for side in ['first', 'last'] %}
            case
                when logs.feed = 'nmon' then {{ to_utc('spans.' ~ side ~ '_logged_at', nmon_timezone()) }}
                when spans.is_local then {{ to_utc('spans.' ~ side ~ '_logged_at', caddy_timezone()) }}
                else spans.{{ side }}_logged_at
            end as {{ side }}_at,
        {% endfor %}
        spans.raw_table = 'folded' as is_folded,
        spans.row_count
    from {{ ref('stg_audit__file_spans') }} as spans
    inner join logs on spans.file_id = logs.file_id
)

select
    *,
    {{ local_date('first_at') }} as first_local_date,
    {{ local_date('last_at') }} as last_local_date
from spans

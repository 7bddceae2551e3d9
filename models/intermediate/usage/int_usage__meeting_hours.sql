{{ config(materialized='incremental', meta={'rows_per_batch': 12000000}) }}

select
    {{ local_hour_start('started_at') }} as hour_started_at,
    local_date,
    'meetings' as indicator,
    location as subject,
    '' as detail,
    count(*) as value
from {{ by_period(ref('fct_meetings')) }}
where not is_continuation
group by 1, 2, 4

{{ config(materialized='view') }}

select
    *,
    {{ local_hour_start('started_at') }} as local_hour_started_at,
    {{ local_date('started_at') }} as local_date
from {{ ref('int_phones__quarter_hours') }}

{{ config(materialized='view') }}

select
    'bluetooth' as stream,
    *
from ({{ hours_by_local_date(ref('fct_bluetooth')) }})
union all
select
    'wifi' as stream,
    *
from ({{ hours_by_local_date(ref('fct_wifi')) }})

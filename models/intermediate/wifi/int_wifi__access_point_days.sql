{{ config(materialized='incremental') }}

select distinct
    local_date,
    access_point_key
from {{ by_period(ref('fct_sessions')) }}
where not is_overlong

{{ config(materialized='incremental') }}

with

meetings as (
    select * from {{ by_period(ref('int_proximity__meetings')) }}
)

select
    local_date,
    imei_1 as imei
from meetings
union
select
    local_date,
    imei_2 as imei
from meetings

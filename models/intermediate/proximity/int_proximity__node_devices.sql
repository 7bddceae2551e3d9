{{ config(materialized='view') }}

-- A node that is listed with several devices could be any of them, so it names none.
select
    node,
    min(imei) as imei
from {{ ref('stg_proximity__registry') }}
where registry = 'device_1'
group by node
having count(distinct imei) = 1

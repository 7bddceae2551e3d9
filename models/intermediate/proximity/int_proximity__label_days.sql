{{ config(materialized='view') }}

select
    device_days.local_date as period,
    devices.imei,
    devices.node_id,
    devices.node_imei,
    0 as row_count
from {{ ref('int_proximity__device_days') }} as device_days
inner join {{ ref('dim_proximity_devices') }} as devices on device_days.imei = devices.imei

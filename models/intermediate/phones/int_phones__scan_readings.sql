{{ config(materialized='incremental') }}

with

networks as (
    select * from {{ by_period(
        ref('fct_wifi'), column=local_date('utc_time'), near='utc_time',
        changes=[ref('int_phones__changed_scan_days')], changes_where="stream = 'wifi'"
    ) }}
)

select
    participant_id as imei,
    utc_time as scanned_at,
    {{ local_date('utc_time') }} as local_date,
    hashed_mac as access_point_id,
    rssi_dbm as signal
from networks
-- A salted hash names no place, and would pass for a path.
where not {{ is_salted('hashed_mac') }} and hashed_mac != 'null_data' and rssi_dbm is not null

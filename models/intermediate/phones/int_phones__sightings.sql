{{ config(materialized='incremental') }}

with

advertisements as (
    select * from {{ by_period(
        ref('fct_bluetooth'), column=local_date('utc_time'), near='utc_time',
        changes=[ref('int_phones__changed_scan_days')], changes_where="stream = 'bluetooth'"
    ) }}
),

addresses as (
    select * from {{ ref('dim_phone_addresses') }}
),

-- Android 6 and 7 registered the hash of the hash that other phones log.
named as (
    select
        advertisements.*,
        coalesce(addresses.participant_id, hashed_twice.participant_id) as sender
    from advertisements
    left join addresses on advertisements.hashed_mac = addresses.hashed_mac
    left join addresses as hashed_twice
        on
            hashed_twice.named_by = 'identifiers'
            and {{ plain_phone_hash('advertisements.hashed_mac') }} = hashed_twice.hashed_mac
)

select
    participant_id as receiver,
    sender,
    utc_time as seen_at,
    {{ local_date('utc_time') }} as local_date,
    {{ local_date('utc_time') }} as logged_date,
    rssi_dbm
from named
where sender is not null

with

phone_rows as (
    {{ distinct_phone_rows('wifi') }}
),

named as (
    {{ named_cells('phone_rows', ['hashed MAC', 'frequency', 'RSSI']) }}
)

select
    timestamp,
    utc_time,
    participant_id,
    hashed_mac,
    {{ number_in('frequency', 'integer') }} as frequency_mhz,
    {{ number_in('rssi', 'integer') }} as rssi_dbm,
    uploaded_header,
    uploaded_text
from named

with

phone_rows as (
    {{ distinct_phone_rows('power_state') }}
),

named as (
    {{ named_cells('phone_rows', ['event', 'level']) }}
)

select
    timestamp,
    utc_time,
    participant_id,
    event,
    {{ number_in('level', 'double') }} as level,
    uploaded_header,
    uploaded_text
from named

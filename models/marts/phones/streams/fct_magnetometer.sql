with

phone_rows as (
    {{ distinct_phone_rows('magnetometer') }}
),

named as (
    {{ named_cells('phone_rows', ['x', 'y', 'z']) }}
)

select
    timestamp,
    utc_time,
    participant_id,
    {{ number_in('x', 'double') }} as x,
    {{ number_in('y', 'double') }} as y,
    {{ number_in('z', 'double') }} as z,
    uploaded_header,
    uploaded_text
from named

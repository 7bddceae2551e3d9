with

phone_rows as (
    {{ distinct_phone_rows('gyro') }}
),

named as (
    {{ named_cells('phone_rows', ['accuracy', 'x', 'y', 'z']) }}
)

select
    timestamp,
    utc_time,
    participant_id,
    accuracy,
    try_cast(x as double) as x,
    try_cast(y as double) as y,
    try_cast(z as double) as z,
    uploaded_header,
    uploaded_text
from named

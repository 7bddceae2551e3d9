with

phone_rows as (
    {{ distinct_phone_rows('gps') }}
),

named as (
    {{ named_cells('phone_rows', ['latitude', 'longitude', 'altitude', 'accuracy']) }}
)

select
    timestamp,
    utc_time,
    participant_id,
    try_cast(latitude as double) as latitude,
    try_cast(longitude as double) as longitude,
    try_cast(altitude as double) as altitude,
    try_cast(accuracy as double) as accuracy,
    uploaded_header,
    uploaded_text
from named

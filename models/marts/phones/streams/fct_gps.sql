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
    {{ number_in('latitude', 'double') }} as latitude,
    {{ number_in('longitude', 'double') }} as longitude,
    {{ number_in('altitude', 'double') }} as altitude,
    {{ number_in('accuracy', 'double') }} as accuracy,
    uploaded_header,
    uploaded_text
from named

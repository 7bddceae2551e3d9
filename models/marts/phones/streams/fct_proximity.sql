with

phone_rows as (
    {{ distinct_phone_rows('proximity') }}
),

named as (
    {{ named_cells('phone_rows', ['event']) }}
)

select
    timestamp,
    utc_time,
    participant_id,
    event,
    uploaded_header,
    uploaded_text
from named

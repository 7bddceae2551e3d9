with

phone_rows as (
    {{ distinct_phone_rows('app_log') }}
),

named as (
    {{ named_cells('phone_rows', ['event'], free_text='event') }}
)

select
    timestamp,
    utc_time,
    participant_id,
    event,
    uploaded_header,
    uploaded_text
from named

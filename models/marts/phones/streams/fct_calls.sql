with

phone_rows as (
    {{ distinct_phone_rows('calls') }}
),

named as (
    {{ named_cells('phone_rows', [
        'hashed phone number', 'call type', 'duration in seconds'
    ]) }}
)

select
    timestamp,
    utc_time,
    participant_id,
    hashed_phone_number,
    call_type,
    {{ number_in('duration_in_seconds', 'integer') }} as duration_seconds,
    uploaded_header,
    uploaded_text
from named

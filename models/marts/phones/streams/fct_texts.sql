with

phone_rows as (
    {{ distinct_phone_rows('texts') }}
),

named as (
    {{ named_cells('phone_rows', [
        'hashed phone number', 'sent vs received', 'message length', 'time sent'
    ]) }}
)

select
    timestamp,
    utc_time,
    participant_id,
    hashed_phone_number,
    sent_vs_received,
    try_cast(message_length as integer) as message_length,
    try_cast(time_sent as bigint) as time_sent,
    uploaded_header,
    uploaded_text
from named

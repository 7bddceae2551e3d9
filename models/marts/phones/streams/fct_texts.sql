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
    {{ number_in('message_length', 'integer') }} as message_length,
    {{ number_in('time_sent', 'bigint') }} as time_sent,
    uploaded_header,
    uploaded_text
from named

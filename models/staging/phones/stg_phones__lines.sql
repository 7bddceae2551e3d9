select
    participant_id,
    stream,
    logged_at as utc_time,
    header as uploaded_header,
    text as uploaded_text
from {{ source('phones', 'phone_lines') }}

-- One file is one scan, so every row, the last included, takes the time in the file's name.
select
    participant_id,
    'wifi' as stream,
    named_at as utc_time,
    header as uploaded_header,
    text as uploaded_text
from {{ source('phones', 'phone_wifi') }}

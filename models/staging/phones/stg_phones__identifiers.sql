-- The row has no time, so it takes the second in the file's name.
select
    participant_id,
    'identifiers' as stream,
    named_at as utc_time,
    header as uploaded_header,
    text as uploaded_text
from {{ source('phones', 'phone_identifiers') }}

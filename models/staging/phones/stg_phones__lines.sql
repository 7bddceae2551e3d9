select
    file_id,
    logged_at as utc_time,
    other_header,
    text as uploaded_text
from {{ source('phones', 'phone_lines') }}

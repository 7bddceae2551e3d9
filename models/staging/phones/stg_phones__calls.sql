-- The time is the third field. It moves to the front, where every other stream has it.
select
    participant_id,
    'calls' as stream,
    logged_at as utc_time,
    header as uploaded_header,
    {{ without_cell('text', 3) }} as uploaded_text
from {{ source('phones', 'phone_calls') }}

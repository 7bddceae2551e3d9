select
    file_id,
    line_number,
    participant_id,
    survey_id,
    named_at as utc_time,
    header as uploaded_header,
    text as uploaded_text
from {{ source('phones', 'phone_survey_answers') }}

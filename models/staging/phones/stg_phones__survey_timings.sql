-- Only the path names the survey. It goes in after the question, in Android's two-field rows too.
select
    participant_id,
    'survey_timings' as stream,
    logged_at as utc_time,
    {{ with_second_cell('header', "'survey id'") }} as uploaded_header,
    {{ with_second_cell('text', 'survey_id') }} as uploaded_text
from {{ source('phones', 'phone_survey_timings') }}

with

phone_rows as (
    {{ distinct_phone_rows('survey_timings') }}
),

named as (
    {{ named_cells('phone_rows', [
        'question id', 'survey id', 'question type', 'question text',
        'question answer options', 'answer', 'event'
    ]) }}
)

select
    timestamp,
    utc_time,
    participant_id,
    question_id,
    survey_id,
    question_type,
    question_text,
    question_answer_options,
    answer,
    event,
    uploaded_header,
    uploaded_text
from named

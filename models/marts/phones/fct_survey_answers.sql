{{ config(materialized='incremental', meta={'period_grain': 'hour', 'period_column': 'utc_time'}) }}

with

answers as (
    select * from {{ by_period(
        ref('stg_phones__survey_answers'),
        changes=[ref('int_phones__file_hours')],
        changes_where="stream = 'survey_answers'"
    ) }}
),

files as (
    select
        file_id,
        participant_id,
        survey_id,
        utc_time,
        date_trunc('second', utc_time) as second_started_at,
        min(uploaded_header) || chr(10) || {{ joined_lines('uploaded_text', 'line_number') }} as content
    from answers
    group by file_id, participant_id, survey_id, utc_time
),

-- Of equal files in one second, the upload's name has the milliseconds that a download's lacks.
submissions as (
    select
        file_id,
        row_number() over (
            partition by participant_id, survey_id, second_started_at, content
            order by utc_time desc, file_id asc
        ) as copy_number,
        dense_rank() over (
            partition by participant_id, survey_id, second_started_at order by content
        ) as submission_number
    from files
),

submitted_answers as (
    select
        answers.*,
        submissions.submission_number,
        row_number() over (partition by answers.file_id order by answers.line_number) as answer_number
    from answers
    inner join submissions on answers.file_id = submissions.file_id
    where submissions.copy_number = 1
),

named as (
    {{ named_cells('submitted_answers', [
        'question id', 'question type', 'question text', 'question answer options', 'answer'
    ], free_text='answer') }}
)

select
    {{ epoch_milliseconds('utc_time') }} as timestamp,
    utc_time,
    participant_id,
    survey_id,
    cast(submission_number as integer) as submission_number,
    cast(answer_number as integer) as answer_number,
    question_id,
    question_type,
    question_text,
    question_answer_options,
    answer,
    uploaded_header,
    uploaded_text
from named

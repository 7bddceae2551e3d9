with

-- Line 1 stands for the file's creation. Older apps end the time with a blank, newer with a comma.
timed_events as (
    select
        participant_id,
        logged_at,
        case
            when line_number = 1 then 'New app log file created'
            else regexp_replace(text, '^[0-9]+[ ,]', '')
        end as event
    from {{ source('phones', 'phone_app_log') }}
),

-- A line without a time inherits the last one before it.
untimed_events as (
    select
        participant_id,
        logged_at,
        event
    from {{ unnested(source('phones', 'phone_app_log'), 'following_lines', 'event') }}
),

events as (
    select * from timed_events
    union all
    select * from untimed_events
    -- Developers' debugging messages.
    where
        event not like 'bluetooth Failure%'
        and event not like 'our not-quite-race-condition%'
        and event not like 'accelSensorManager%'
        and event not like 'a sessionactivity tried to clear the%'
)

select
    participant_id,
    'app_log' as stream,
    logged_at as utc_time,
    'event' as uploaded_header,
    event as uploaded_text
from events

with

recordings as (
    {{ distinct_recordings('audio_recordings') }}
)

select
    timestamp,
    utc_time,
    participant_id,
    survey_id,
    extension,
    size_bytes,
    digest,
    file_key
from recordings

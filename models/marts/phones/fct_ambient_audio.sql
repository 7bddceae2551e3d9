with

recordings as (
    {{ distinct_recordings('ambient_audio') }}
)

select
    timestamp,
    utc_time,
    participant_id,
    extension,
    size_bytes,
    digest,
    file_key
from recordings

select
    file_id,
    participant_id,
    stream,
    survey_id,
    named_at,
    header,
    extension,
    size_bytes,
    digest
from {{ source('phones', 'phone_uploads') }}

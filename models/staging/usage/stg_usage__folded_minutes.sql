select
    file_id,
    hour_started_at,
    local_hour,
    local_date,
    indicator,
    subject,
    active_minutes
from {{ source('folded', 'folded_minutes') }}

select
    file_id,
    tag,
    logged_date,
    logged_at,
    previous_logged_at
from {{ source('nmon', 'nmon_snapshots') }}

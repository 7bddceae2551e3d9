select
    file_id,
    year_start,
    first_hour_at,
    last_hour_at,
    indicator,
    subject,
    detail,
    value
from {{ source('folded', 'folded_counts') }}

select
    file_id,
    site,
    is_folded,
    first_hour_at,
    last_hour_at,
    local_period,
    cast(local_period as date) as local_date,
    feed,
    indicator,
    subject,
    detail,
    value
from {{ source('indicators', 'indicator_rows') }}

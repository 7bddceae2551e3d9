select
    file_id,
    site,
    machine,
    exported_at,
    first_hour_at,
    last_hour_at,
    includes_devices,
    row_count
from {{ source('indicators', 'indicator_exports') }}

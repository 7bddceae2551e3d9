select
    file_id,
    tag,
    logged_date,
    section,
    name,
    value
from {{ source('nmon', 'nmon_readings') }}
-- nmon writes -1 for a value that it cannot get.
where value >= 0

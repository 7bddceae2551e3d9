select
    file_id,
    id_block,
    first_trace_id,
    last_trace_id,
    first_logged_at is not null as is_of_traces,
    {{ local_date(logged_to_utc('first_logged_at')) }} as first_local_date,
    {{ local_date(logged_to_utc('last_logged_at')) }} as last_local_date,
    row_count
from {{ source('wifi_scans', 'scan_id_ranges') }}

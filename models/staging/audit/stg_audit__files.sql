select
    file_id,
    file_key,
    feed,
    path,
    layout,
    status,
    refusal,
    size_bytes,
    lines_read,
    lines_loaded,
    lines_skipped,
    lines_rejected,
    loaded_at,
    first_loaded_at,
    file_key || ' ' || cast(loaded_at as varchar) as load_key
from {{ source('ledger', 'files') }}

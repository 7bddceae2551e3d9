select
    file_id,
    raw_table,
    first_logged_at,
    last_logged_at,
    is_local,
    {{ logged_to_utc('first_logged_at') }} as first_at,
    {{ logged_to_utc('last_logged_at') }} as last_at,
    row_count
from {{ source('ledger', 'file_spans') }}

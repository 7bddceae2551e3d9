select
    entry_number,
    title,
    kind,
    url,
    host,
    zim,
    skipped_because
from {{ ref('int_usage__packages') }}

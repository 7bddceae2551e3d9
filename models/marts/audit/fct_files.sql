{{ config(tags=['ledger']) }}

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
    loaded_at
from {{ ref('stg_audit__files') }}

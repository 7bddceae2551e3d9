with

traces as (
    select
        *,
        {{ logged_to_utc('logged_at') }} as scanned_at
    from {{ source('wifi_scans', 'scan_traces') }}
)

select
    file_id,
    trace_id,
    {{ id_block('trace_id') }} as id_block,
    {{ dumped_name('imei') }} as imei,
    logged_at,
    scanned_at,
    {{ local_date('scanned_at') }} as local_date
from traces

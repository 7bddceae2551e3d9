select
    file_id,
    trace_id,
    {{ id_block('trace_id') }} as id_block,
    {{ dumped_name('ap') }} as access_point_id,
    ssi as signal
from {{ source('wifi_scans', 'scan_readings') }}

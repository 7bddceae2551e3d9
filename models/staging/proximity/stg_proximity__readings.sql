select
    file_id,
    trace_id,
    {{ dumped_name('ap') }} as access_point_id,
    ssi as signal
from {{ source('wifi_scans', 'scan_readings') }}

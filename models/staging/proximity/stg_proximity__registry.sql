select
    file_id,
    registry,
    {{ dumped_name('imei') }} as imei,
    {{ dumped_name('node') }} as node
from {{ source('bluetooth', 'bluetooth_registry') }}

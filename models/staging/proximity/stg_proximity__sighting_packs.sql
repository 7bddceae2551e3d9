select
    file_id,
    {{ clean_name('receiver') }} as receiver,
    {{ clean_name('sender') }} as sender,
    logged_date,
    is_local,
    sightings
from {{ source('bluetooth', 'bluetooth_sightings') }}

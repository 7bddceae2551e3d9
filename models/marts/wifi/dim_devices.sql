select distinct
    device_key,
    mac_address
from {{ ref('stg_wifi__clients') }}

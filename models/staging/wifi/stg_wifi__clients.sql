with

cleaned as (
    select
        client_id,
        {{ clean_name('username') }} as username,
        {{ clean_name('mac_address') }} as mac_address
    from {{ source('wifi', 'wifi_clients') }}
)

select
    client_id,
    {{ surrogate_key(['username']) }} as user_key,
    {{ surrogate_key(['mac_address']) }} as device_key,
    username,
    mac_address
from cleaned

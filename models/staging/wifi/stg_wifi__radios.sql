with

cleaned as (
    select
        radio_id,
        {{ clean_name('access_point') }} as access_point,
        {{ clean_name('path') }} as path,
        {{ clean_name('ssid') }} as ssid,
        {{ clean_name('protocol') }} as protocol
    from {{ source('wifi', 'wifi_radios') }}
)

select
    radio_id,
    {{ surrogate_key(['access_point', 'path']) }} as access_point_key,
    {{ surrogate_key(['ssid']) }} as ssid_key,
    {{ surrogate_key(['protocol']) }} as protocol_key,
    access_point,
    path,
    ssid,
    protocol
from cleaned

with

packs as (
    select
        *,
        {{ logged_to_utc('started_at') }} as utc_started_at
    from {{ source('wifi', 'wifi_sessions') }}
)

select
    client_id,
    radio_id,
    started_at as logged_started_at,
    utc_started_at as started_at,
    {{ local_date('utc_started_at') }} as local_date,
    is_local,
    logs_end,
    lines,
    {{ list_max(transformed('lines', 'line', logged_to_utc('line.pulled_at'))) }}
        as latest_pull_in_pack
from packs

{{ config(materialized='view') }}

with

packs as (
    select
        receiver,
        sender,
        logged_date,
        is_local,
        sightings
    from {{ ref('stg_proximity__sighting_packs') }}
    union all
    select
        events.receiver,
        coalesce(events.sender, node_devices.imei) as sender,
        events.logged_date,
        true as is_local,
        events.sightings
    from {{ ref('stg_proximity__event_packs') }} as events
    left join {{ ref('int_proximity__node_devices') }} as node_devices
        on events.sender_node = node_devices.node
    where events.logged_date is not null
),

-- Looking up the zone is slow, so it is done for each sighting only when the clocks change.
with_offsets as (
    select
        *,
        {{ steady_utc_offset('logged_date') }} as utc_offset
    from packs
),

unpacked as (
    select
        *,
        {{ time_on('logged_date', 'sighting.clock') }} as logged_at
    from {{ unnested('with_offsets', 'sightings', 'sighting') }}
),

timed as (
    select
        *,
        case
            when is_local then coalesce(logged_at - utc_offset, {{ to_utc('logged_at') }}) else logged_at
        end as seen_at
    from unpacked
)

select
    receiver,
    sender,
    seen_at,
    coalesce(cast(seen_at + utc_offset as date), {{ local_date('seen_at') }}) as local_date,
    logged_date,
    sighting.rssi as rssi_dbm
from timed

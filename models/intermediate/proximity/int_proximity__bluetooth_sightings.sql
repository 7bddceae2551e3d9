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

unpacked as (
    select
        receiver,
        sender,
        logged_date,
        is_local,
        unnest(sightings) as sighting
    from packs
),

timed as (
    select
        *,
        {{ logged_to_utc('logged_date + sighting.clock') }} as seen_at
    from unpacked
)

select
    receiver,
    sender,
    seen_at,
    {{ local_date('seen_at') }} as local_date,
    logged_date,
    sighting.rssi as rssi_dbm
from timed

{{ config(materialized='view') }}

{# Each origin has the columns below. Its changes belong in int_proximity__sighting_days. #}
{% set origins = [ref('int_proximity__bluetooth_sightings'), ref('int_phones__sightings')] %}

with

sightings as (
    {% for origin in origins %}
        {% if not loop.first %}union all{% endif %}
        select
            receiver,
            sender,
            seen_at,
            local_date,
            logged_date,
            rssi_dbm
        from {{ origin }}
    {% endfor %}
),

judged as (
    select
        *,
        coalesce(sender != receiver, false) as is_of_another_device,
        coalesce(rssi_dbm >= {{ number_setting('min_rssi_dbm', -200, 20) }}, true) as is_strong_enough
    from sightings
)

select
    *,
    is_of_another_device and is_strong_enough as is_kept
from judged

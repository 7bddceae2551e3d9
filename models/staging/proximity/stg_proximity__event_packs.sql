with

events as (
    select
        *,
        coalesce(year, {{ year_setting('bluetooth_year') }}) as study_year
    from {{ source('bluetooth', 'bluetooth_events') }}
)

select
    file_id,
    {{ dumped_name('rcvrimei') }} as receiver,
    {{ dumped_name('sndrimei') }} as sender,
    coalesce({{ dumped_name('sndrnode') }}, {{ dumped_name('srcnode') }}) as sender_node,
    study_year,
    {{ date_or_null('study_year', 'month', 'day') }} as logged_date,
    sightings,
    {{ list_length('sightings') }} as sighting_count
from events

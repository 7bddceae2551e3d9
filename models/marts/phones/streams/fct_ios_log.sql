with

phone_rows as (
    {{ distinct_phone_rows('ios_log') }}
),

named as (
    {{ named_cells('phone_rows', [
        'launchId', 'memory', 'battery', 'event', 'msg', 'd1', 'd2', 'd3', 'd4'
    ], free_text='msg') }}
)

select
    timestamp,
    utc_time,
    participant_id,
    launchid as launch_id,
    memory,
    {{ number_in('battery', 'double') }} as battery,
    event,
    msg as message,
    d1,
    d2,
    d3,
    d4,
    uploaded_header,
    uploaded_text
from named

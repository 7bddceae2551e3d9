{{ config(materialized='incremental') }}

{% set slot_seconds = 600 %}
{% set slots = time_steps(slot_start('started_at', slot_seconds), 'ended_at', slot_seconds, 'second') %}

with

meetings as (
    select
        *,
        {{ quick_key(['imei_1', 'imei_2', 'started_at']) }} as meeting_key
    from {{ by_period(ref('int_proximity__meetings')) }}
),

readings as (
    select *
    from
        {{ by_period(
            ref('int_proximity__scan_readings'), changes=[ref('int_proximity__scan_days')], near='logged_at'
        ) }}
),

scanned_dates as (
    select distinct cast(period as date) as local_date
    from {{ by_period(ref('int_proximity__scan_days'), column='period') }}
),

-- Joining on short slots of time compares a meeting only with the scans that are close to it.
device_slots as (
    {% for side in [1, 2] %}
        {% if not loop.first %}union all{% endif %}
        select
            meeting_key,
            {{ side }} as side,
            {{ quick_key(['imei_' ~ side]) }} as device_key,
            started_at,
            ended_at,
            slot
        from {{ unnested('meetings', slots, 'slot') }}
    {% endfor %}
),

heard as (
    select
        device_slots.meeting_key,
        readings.access_point_id,
        max(case when device_slots.side = 1 then readings.signal end) as signal_1,
        max(case when device_slots.side = 2 then readings.signal end) as signal_2
    from readings
    inner join device_slots
        on
            {{ quick_key(['readings.imei']) }} = device_slots.device_key
            and {{ slot_start('readings.scanned_at', slot_seconds) }} = device_slots.slot
            and readings.scanned_at between device_slots.started_at and device_slots.ended_at
    group by
        device_slots.meeting_key,
        {% if boolean_setting('location_needs_equal_signal') %}readings.signal,{% endif %}
        readings.access_point_id
),

candidates as (
    select
        meeting_key,
        access_point_id,
        {{ whole_number('access_point_id') }} as access_point_number,
        case when signal_1 is null then 3 when signal_2 is null then 2 else 1 end as strategy,
        least(coalesce(signal_1, signal_2), coalesce(signal_2, signal_1)) as weaker_signal
    from heard
),

ranked as (
    select
        *,
        row_number() over (
            partition by meeting_key
            order by strategy asc, weaker_signal desc, access_point_number asc nulls last, access_point_id asc
        ) as choice
    from candidates
    where access_point_id is not null and access_point_number is distinct from 0
)

select
    meetings.imei_1,
    meetings.imei_2,
    meetings.started_at,
    meetings.ended_at,
    meetings.local_date,
    cast(floor({{ seconds_between('meetings.started_at', 'meetings.ended_at') }} / 60) as integer)
        as duration_minutes,
    {{ seconds_between('meetings.started_at', 'meetings.ended_at') }} as duration_seconds,
    meetings.sighting_count,
    case
        when ranked.choice = 1 then coalesce(place_types.location, 'path')
        when scanned_dates.local_date is not null then ''
        else {{ choice_setting('default_location', ['unknown', 'public', 'class', 'path', '']) }}
    end as location,
    case
        when ranked.strategy = 1 then 'shared'
        when ranked.strategy = 2 then 'first_device'
        when ranked.strategy = 3 then 'second_device'
        when scanned_dates.local_date is not null then 'none'
        else 'default'
    end as location_strategy,
    ranked.access_point_id,
    meetings.is_continuation
from meetings
left join ranked on meetings.meeting_key = ranked.meeting_key and ranked.choice = 1
left join {{ ref('place_types') }} as place_types on ranked.access_point_id = place_types.access_point_id
left join scanned_dates on meetings.local_date = scanned_dates.local_date

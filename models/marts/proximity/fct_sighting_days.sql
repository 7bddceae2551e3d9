{{ config(materialized='incremental', meta={'rows_per_batch': 12000000}) }}

{% set sightings = by_period(
    ref('int_proximity__sightings'), changes=[ref('int_proximity__sighting_days')], near='logged_date'
) %}

with

directions as (
    select
        local_date,
        receiver,
        sender,
        is_of_another_device,
        count(*) as line_count,
        count(*) filter (where is_kept) as kept_count,
        count(*) filter (where rssi_dbm is null) as no_signal_count
    from {{ sightings }}
    group by local_date, receiver, sender, is_of_another_device
),

totals as (
    select
        local_date,
        {% for name, condition, counted in [
            ('no_sender_count', 'sender is null or receiver is null', 'line_count'),
            ('self_count', 'sender = receiver', 'line_count'),
            ('weak_count', 'is_of_another_device', 'line_count - kept_count'),
            ('kept_count', 'is_of_another_device', 'kept_count'),
            ('no_signal_count', 'is_of_another_device', 'no_signal_count'),
        ] %}
            cast(sum(case when {{ condition }} then {{ counted }} else 0 end) as bigint) as {{ name }},
        {% endfor %}
        cast(sum(line_count) as bigint) as line_count
    from directions
    group by local_date
),

-- The pairs that were together most are seen at nearly every scan.
ranked_directions as (
    select
        *,
        row_number() over (partition by local_date order by line_count desc, receiver asc, sender asc)
            as place
    from directions
    where is_of_another_device
),

gaps as (
    select
        busiest.local_date,
        {{ seconds_between(
            'lag(sightings.seen_at) over (partition by busiest.local_date, busiest.place order by sightings.seen_at)',
            'sightings.seen_at'
        ) }} as seconds
    from {{ sightings }} as sightings
    inner join ranked_directions as busiest
        on
            sightings.local_date = busiest.local_date
            and sightings.receiver = busiest.receiver
            and sightings.sender = busiest.sender
    where busiest.place <= 20
),

-- A median would give the instants between the readings of one scan. So group gaps of about the
-- same length, and take the group that fills the most time.
usual_gaps as (
    select
        local_date,
        {{ total_seconds('seconds') }} / count(*) as seconds,
        row_number() over (
            partition by local_date order by {{ total_seconds('seconds') }} desc, min(seconds) asc
        ) as place
    from gaps
    where seconds > 0 and seconds <= 1800
    group by local_date, round(4 * log2(seconds))
    having count(*) >= 3
)

select
    totals.*,
    usual_gaps.seconds as scan_interval_seconds
from totals
left join usual_gaps on totals.local_date = usual_gaps.local_date and usual_gaps.place = 1

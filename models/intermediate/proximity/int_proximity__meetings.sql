{{ config(materialized='incremental', meta={'rows_per_batch': 6000000}) }}

{% set gap_seconds = number_setting('meeting_gap_seconds', 0, 43200) %}

with

-- The day before tells whether a meeting goes on from it.
sightings as (
    select distinct
        receiver,
        sender,
        seen_at,
        local_date
    from
        {{ by_period(
            ref('int_proximity__sightings'),
            before=1, changes=[ref('int_proximity__sighting_days')], near='logged_date'
        ) }}
    where is_kept
),

-- No gap fits inside a slot of its own length, so the windows need only one row for each slot.
bursts as (
    select
        least(receiver, sender) as imei_1,
        greatest(receiver, sender) as imei_2,
        local_date,
        min(seen_at) as started_at,
        max(seen_at) as ended_at,
        count(*) as sighting_count
    from sightings
    group by 1, 2, 3, {{ slot_start('seen_at', gap_seconds) }}
),

with_previous as (
    select
        *,
        lag(ended_at) over pair_in_order as previous_ended_at,
        lag(local_date) over pair_in_order as previous_date
    from bursts
    window pair_in_order as (partition by imei_1, imei_2 order by started_at)
),

gaps as (
    select
        *,
        coalesce({{ seconds_between('previous_ended_at', 'started_at') }} > {{ gap_seconds }}, true)
            as follows_gap
    from with_previous
),

numbered as (
    select
        *,
        count(case when follows_gap then 1 end) over (partition by imei_1, imei_2 order by started_at)
            as meeting_number
    from gaps
)

select
    imei_1,
    imei_2,
    local_date,
    min(started_at) as started_at,
    max(ended_at) as ended_at,
    cast(sum(sighting_count) as bigint) as sighting_count,
    bool_or(not follows_gap and previous_date != local_date) as is_continuation
from numbered
group by imei_1, imei_2, meeting_number, local_date

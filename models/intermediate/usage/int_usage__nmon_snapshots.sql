{{ config(materialized='view') }}

{% set zone = nmon_timezone() %}

with

recordings as (
    select * from {{ ref('stg_usage__nmon_recordings') }}
),

snapshots as (
    select
        *,
        {{ to_utc('logged_at', zone) }} as later_instant,
        -- Under the offset that held three hours before.
        {{ to_utc("(logged_at - interval '3' hour)", zone) }} + interval '3' hour as earlier_instant,
        {{ seconds_between('previous_logged_at', 'logged_at') }} as clock_seconds
    from {{ ref('stg_usage__nmon_snapshots') }}
),

flagged as (
    select
        *,
        earlier_instant < later_instant and {{ clock_time_in(zone, 'earlier_instant') }} = logged_at
            as is_repeated_time
    from snapshots
),

-- In the hour that the clock repeats, the tags show where it stepped back. Every window here stays
-- within a logged date, as that is what a purge deletes, so a purge changes no other date.
passes as (
    select
        *,
        min(case when is_repeated_time and clock_seconds <= 0 then tag end)
            over (partition by file_id, logged_date) as step_back_tag,
        bool_or(is_repeated_time and previous_logged_at is null)
            over (partition by file_id, logged_date) as began_in_repeated_hour
    from flagged
),

timed as (
    select
        passes.file_id,
        recordings.site,
        recordings.host,
        passes.tag,
        passes.logged_date,
        case
            when
                passes.is_repeated_time
                and coalesce(passes.tag < passes.step_back_tag, not passes.began_in_repeated_hour)
                then passes.earlier_instant
            else passes.later_instant
        end as taken_at,
        -- Where the clock jumped, only one interval has passed.
        least(
            case
                when passes.previous_logged_at is null then 0
                when
                    passes.clock_seconds between 1 and 1.5 * recordings.interval_seconds
                    then passes.clock_seconds
                else recordings.interval_seconds
            end,
            {{ longest_snapshot_seconds() }}
        ) as running_seconds
    from passes
    inner join recordings on passes.file_id = recordings.file_id
),

-- Daily recordings often overlap, and what two of them saw happened once.
spaced as (
    select
        timed.*,
        lag(timed.taken_at) over (
            partition by timed.site, timed.host, timed.logged_date, timed.running_seconds = 0
            order by timed.taken_at asc, timed.running_seconds desc, files.file_key asc, timed.tag asc
        ) as previous_taken_at
    from timed
    inner join {{ ref('stg_audit__files') }} as files on timed.file_id = files.file_id
)

select
    file_id,
    site,
    host,
    tag,
    logged_date,
    taken_at,
    {{ add_seconds('taken_at', '-running_seconds') }} as running_since,
    -- The first snapshot's rates cover about a second.
    cast(least(
        greatest(running_seconds, 1),
        coalesce({{ seconds_between('previous_taken_at', 'taken_at') }}, {{ longest_snapshot_seconds() }})
    ) as bigint) as observed_seconds
from spaced

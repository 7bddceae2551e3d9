{{ config(materialized='view') }}

{% set part_of_a_disk = '(sd|vd|xvd|dasd)[a-z]+\\d+|hd[a-z]\\d+|.*\\dp\\d+|(dm-|md|loop|z?ram)\\d+' %}
{% set hours_running = time_steps(local_hour_start('running_since'), 'taken_at', 1, 'hour') %}

with

snapshots as (
    select * from {{ ref('int_usage__nmon_snapshots') }}
),

readings as (
    select
        *,
        case
            when section = 'NET' then {{ first_group('name', '(.*)-(?:read|write)-KB/s') }}
            when section like 'DISK%' then name
            else ''
        end as detail
    from {{ ref('stg_usage__nmon_readings') }}
),

-- Each level or rate is weighed by the seconds that it stands for, so that sums give means.
levels as (
    select
        file_id,
        tag,
        logged_date,
        detail,
        case
            when section = 'CPU_ALL' and name in ('User%', 'Sys%') then 'cpu_busy_percent_seconds'
            when section = 'CPU_ALL' and name = 'Idle%' then 'cpu_observed_seconds'
            when section = 'MEM' and name in ('memtotal', 'Real total(MB)') then 'memory_total_mb_seconds'
            when section = 'MEM' and name in ('memfree', 'cached', 'buffers', 'Real free(MB)')
                then 'memory_free_mb_seconds'
            when section = 'NET' and name like '%-read-KB/s' then 'network_read_kb'
            when section = 'NET' and name like '%-write-KB/s' then 'network_written_kb'
            when section = 'DISKREAD' then 'disk_read_kb'
            when section = 'DISKWRITE' then 'disk_written_kb'
            when section = 'DISKBUSY' then 'disk_busy_percent_seconds'
        end as indicator,
        case when name = 'Idle%' then 1 else value end as level
    from readings
    where
        detail not in ('lo', 'lo0')
        -- What partitions and virtual disks pass on is counted at the disk below them.
        and not (section like 'DISK%' and {{ matches_whole('name', part_of_a_disk) }})

    union all

    select
        file_id,
        tag,
        logged_date,
        '' as detail,
        'monitored_seconds' as indicator,
        1 as level
    from {{ ref('stg_usage__nmon_snapshots') }}
),

running_hours as (
    select * from {{ unnested('snapshots', hours_running, 'hour_started_at') }}
)

select
    snapshots.file_id,
    snapshots.site,
    snapshots.logged_date,
    {{ local_hour_start('snapshots.taken_at') }} as hour_started_at,
    levels.indicator,
    snapshots.host as subject,
    levels.detail,
    cast(round(sum(cast(levels.level as decimal(28, 3)) * snapshots.observed_seconds)) as bigint) as value,
    cast(null as bigint) as active_minutes
from snapshots
inner join levels
    on
        snapshots.file_id = levels.file_id
        and snapshots.tag = levels.tag
        and snapshots.logged_date = levels.logged_date
where levels.indicator is not null
group by 1, 2, 3, 4, 5, 6, 7

union all

select
    file_id,
    site,
    logged_date,
    hour_started_at,
    'uptime_minutes' as indicator,
    host as subject,
    '' as detail,
    null as value,
    {{ merged_masks(minute_mask(
        "greatest(date_diff('minute', hour_started_at, running_since), 0)",
        "least(date_diff('minute', hour_started_at, taken_at), 59)"
    )) }} as active_minutes
from running_hours
group by 1, 2, 3, 4, 6

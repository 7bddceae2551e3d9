{{ config(materialized='view') }}

with

event_days as (
    select
        file_id,
        study_year,
        logged_date,
        case when sender is null then sender_node end as sender_node,
        sum(sighting_count) as row_count
    from {{ ref('stg_proximity__event_packs') }}
    group by 1, 2, 3, 4
),

-- A line of device_1 changes only the days on which it names a sender.
event_changes as (
    select
        case
            when event_days.study_year is null
                then {{ stop_with(
                    "files.path || ' is an export of event_3, which has no year. Set bluetooth_year "
                    ~ "under vars in dbt_project.yml, as in `bluetooth_year: 2011`, and run again.'"
                ) }}
            else cast(event_days.logged_date as timestamp(6))
        end as period,
        files.load_key || coalesce(' ' || node_devices.node || ' ' || node_devices.imei, '') as load_key,
        event_days.row_count
    from event_days
    inner join {{ ref('stg_audit__files') }} as files on event_days.file_id = files.file_id
    left join {{ ref('int_proximity__node_devices') }} as node_devices
        on event_days.sender_node = node_devices.node
)

select * from event_changes
union all
{{ file_days(ref('int_audit__file_spans'), 'bluetooth_sightings') }}
union all
select * from {{ built_periods(ref('int_phones__sightings')) }}

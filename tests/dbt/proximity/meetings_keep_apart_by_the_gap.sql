{% set gap_seconds = number_setting('meeting_gap_seconds', 0, 43200) %}

with

meetings as (
    select
        *,
        lag(local_date) over pair_in_order as previous_date,
        {{ seconds_between('lag(ended_at) over pair_in_order', 'started_at') }} as seconds_since_previous
    from {{ untested(ref('fct_meetings'), before=1) }}
    window pair_in_order as (partition by imei_1, imei_2 order by started_at)
),

checked as (
    select
        case
            when seconds_since_previous <= 0 then 'overlaps the meeting before'
            when seconds_since_previous <= {{ gap_seconds }} and previous_date = local_date
                then 'follows the meeting before within the gap'
            when coalesce(seconds_since_previous <= {{ gap_seconds }}, false) != is_continuation
                then 'is_continuation disagrees with the gap'
            when duration_seconds > (sighting_count - 1) * {{ gap_seconds }}
                then 'has too few sightings to be free of gaps'
        end as broken_rule,
        *
    from meetings
    where local_date in (select local_date from {{ untested(ref('fct_meetings')) }})
)

select * from checked
where broken_rule is not null

-- Every row has its time in both forms, and is counted in exactly one hour: its own.
with

phone_rows as (
    select * from {{ untested(ref('rpt_phone_rows'), like=ref('fct_phone_hours'), column='utc_time') }}
),

counted as (
    select
        participant_id,
        stream,
        date_trunc('hour', utc_time) as hour_started_at,
        count(*) as row_count,
        bool_and(timestamp = {{ epoch_milliseconds('utc_time') }}) as times_agree
    from phone_rows
    group by participant_id, stream, date_trunc('hour', utc_time)
),

hours as (
    select * from {{ untested(ref('fct_phone_hours')) }}
)

select
    coalesce(counted.participant_id, hours.participant_id) as participant_id,
    coalesce(counted.stream, hours.stream) as stream,
    coalesce(counted.hour_started_at, hours.hour_started_at) as hour_started_at,
    counted.times_agree,
    counted.row_count as rows_in_stream,
    hours.row_count as rows_in_index
from counted
full join hours
    on
        counted.participant_id = hours.participant_id
        and counted.stream = hours.stream
        and counted.hour_started_at = hours.hour_started_at
where not counted.times_agree or counted.row_count is distinct from hours.row_count

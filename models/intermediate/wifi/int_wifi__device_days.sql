{{ config(materialized='incremental') }}

with

sessions as (
    select * from {{ by_period(ref('fct_sessions')) }}
),

users as (
    select distinct
        user_key,
        username
    from {{ lookup(ref('stg_wifi__clients')) }}
),

shared_accounts as (
    select * from {{ ref('shared_accounts') }}
),

device_days as (
    select
        local_date,
        user_key,
        device_key,
        count(distinct case when not is_overlong then access_point_key end) as access_point_count,
        count(case when not is_overlong then 1 end) as session_count,
        min(case when not is_overlong then started_at end) as first_started_at
    from sessions
    group by local_date, user_key, device_key
),

judged as (
    select
        device_days.*,
        case
            when users.username is null then 'no username'
            when shared_accounts.username is not null then 'listed as shared'
            when
                count(*) over (partition by device_days.local_date, device_days.user_key)
                > {{ number_setting('max_devices_per_person', 1) }}
                then 'too many devices'
            else 'username'
        end as person_basis
    from device_days
    inner join users on device_days.user_key = users.user_key
    left join shared_accounts on users.username = shared_accounts.username
)

select
    *,
    case
        when person_basis = 'username' then user_key
        else {{ surrogate_key(["'device'", 'cast(device_key as varchar)']) }}
    end as person_key
from judged

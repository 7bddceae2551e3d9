with

people as (
    select
        person_key,
        min(user_key) as user_key,
        min(case when person_key != user_key then device_key end) as device_key,
        min(local_date) as first_date,
        max(local_date) as last_date
    from {{ ref('fct_person_devices') }}
    group by person_key
)

select
    people.person_key,
    coalesce(devices.mac_address, users.username) as label,
    people.device_key is not null as is_device,
    people.user_key,
    users.username,
    people.device_key,
    devices.mac_address,
    people.first_date,
    people.last_date
from people
inner join {{ ref('dim_users') }} as users on people.user_key = users.user_key
left join {{ ref('dim_devices') }} as devices on people.device_key = devices.device_key

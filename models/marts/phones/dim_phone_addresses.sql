with

listed as (
    select * from {{ ref('phone_addresses') }}
),

-- From Android 8 on, every phone registers the same made-up address, which names nobody.
registered as (
    select
        hashed_mac,
        min(participant_id) as participant_id
    from {{ ref('fct_identifiers') }}
    where not {{ is_salted('hashed_mac') }}
    group by hashed_mac
    having count(distinct participant_id) = 1
),

addresses as (
    select
        coalesce(listed.hashed_mac, registered.hashed_mac) as hashed_mac,
        coalesce(listed.participant_id, registered.participant_id) as participant_id,
        case when listed.hashed_mac is null then 'identifiers' else 'seed' end as named_by
    from listed
    full join registered on listed.hashed_mac = registered.hashed_mac
)

select
    hashed_mac,
    participant_id,
    named_by
from addresses
where hashed_mac not in ('none', 'null_data')

with

slots as (
    select
        slot_started_at,
        local_date,
        max(people_at_least) as most_people,
        max(case when level = 'site' then people_at_least end) as people_on_site
    from {{ untested(ref('fct_occupancy')) }}
    group by slot_started_at, local_date
),

dates as (
    select distinct local_date from slots
),

followed as (
    select *
    from {{ untested(ref('fct_person_devices'), before=2, like=ref('fct_occupancy')) }}
    where is_followed
),

-- Someone present on a date started a session on it, or on one of the two before.
people_seen as (
    select
        dates.local_date,
        count(distinct followed.person_key) as people_count
    from dates
    inner join followed
        on followed.local_date between dates.local_date - interval '2' day and dates.local_date
    group by dates.local_date
)

select
    slots.*,
    people_seen.people_count
from slots
left join people_seen on slots.local_date = people_seen.local_date
where slots.most_people > least(slots.people_on_site, coalesce(people_seen.people_count, 0))

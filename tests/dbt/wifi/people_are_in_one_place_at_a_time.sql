with

sequenced as (
    select
        person_key,
        started_at,
        ended_at,
        lead(started_at) over (partition by person_key order by started_at) as next_started_at
    from {{ untested(ref('fct_stays'), before=2) }}
)

select * from sequenced
where ended_at > next_started_at or ended_at < started_at

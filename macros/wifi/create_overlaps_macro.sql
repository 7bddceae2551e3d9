{# Publishes wifi.overlaps_of(people, first_date, last_date), which `copresence trace` reads.
   Overlaps too short to be contacts are too many to store, so it finds them from the stays.
   `people` is a list of {person_key, since}; only time after `since` counts, if it is not null.
   The body names no catalog, so it works in a file of any name. #}
{% macro create_overlaps_macro(stays) %}
{% if target.type == 'duckdb' %}
    create or replace macro {{ stays.schema }}.overlaps_of(people, first_date, last_date) as table
    with
    stays as (
        select * from {{ stays.schema }}.{{ stays.identifier }}
        where
            local_date between cast(first_date as date) - 2 and cast(last_date as date)
            and ended_at > {{ to_utc('cast(first_date as timestamp)') }}
    ),

    own as (
        select
            stays.person_key,
            stays.device_key,
            stays.access_point_key,
            stays.local_date,
            greatest(stays.started_at, traced.since) as started_at,
            stays.ended_at
        from stays
        inner join (select unnest(people, recursive := true)) as traced using (person_key)
    ),

    shared as (
        select
            own.person_key,
            other.person_key as other_person_key,
            own.access_point_key,
            own.local_date,
            {{ overlap_start('own', 'other') }} as started_at,
            {{ overlap_end('own', 'other') }} as ended_at
        from stays as other
        inner join own on other.access_point_key = own.access_point_key
        where {{ are_different_people('own', 'other') }}
    )

    select
        *,
        {{ seconds_between('started_at', 'ended_at') }} as duration_seconds,
        {{ is_contact('started_at', 'ended_at') }} as is_contact
    from shared
    where ended_at > started_at
{% endif %}
{% endmacro %}

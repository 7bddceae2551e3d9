{{ config(materialized='view') }}

with

radios as (
    select * from {{ ref('stg_wifi__radios') }}
),

patterns as (
    select * from {{ ref('access_point_patterns') }}
),

fields as (
    select
        access_point_key,
        'name' as field,
        access_point as field_text
    from radios
    union distinct
    select
        access_point_key,
        'path' as field,
        path as field_text
    from radios
),

distinct_texts as (
    select distinct
        field,
        field_text
    from fields
),

-- Each call compiles its pattern anew, so one replacement per text fills all four templates.
matches as (
    select
        distinct_texts.field,
        distinct_texts.field_text,
        patterns.rule,
        patterns.priority,
        string_split(
            regexp_replace(
                distinct_texts.field_text,
                '^(?:' || patterns.pattern || ')$',
                concat(area, chr(31), building, chr(31), floor, chr(31), apid)
            ),
            chr(31)
        ) as parts
    from distinct_texts
    inner join patterns on distinct_texts.field = patterns.field
)

select
    fields.access_point_key,
    matches.rule,
    matches.priority,
    matches.field,
    {{ clean_name('matches.parts[1]') }} as area,
    {{ clean_name('matches.parts[2]') }} as building,
    {{ clean_name('matches.parts[3]') }} as floor,
    {{ clean_name('matches.parts[4]') }} as apid
from fields
inner join matches on fields.field = matches.field and fields.field_text = matches.field_text
where len(matches.parts) = 4

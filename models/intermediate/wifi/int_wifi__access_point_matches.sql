{{ config(materialized='view') }}

with

radios as (
    select * from {{ ref('stg_wifi__radios') }}
),

patterns as (
    select
        *,
        '^(?:' || pattern || ')$' as whole_pattern,
        concat_ws(
            chr(31), coalesce(area, ''), coalesce(building, ''), coalesce(floor, ''), coalesce(apid, '')
        ) as template
    from {{ ref('access_point_patterns') }}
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
        split(
            {{ replaced('distinct_texts.field_text', 'patterns.whole_pattern', 'patterns.template') }},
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
    {{ clean_name(cell_at('matches.parts', 1)) }} as area,
    {{ clean_name(cell_at('matches.parts', 2)) }} as building,
    {{ clean_name(cell_at('matches.parts', 3)) }} as floor,
    {{ clean_name(cell_at('matches.parts', 4)) }} as apid
from fields
inner join matches on fields.field = matches.field and fields.field_text = matches.field_text
where {{ list_length('matches.parts') }} = 4

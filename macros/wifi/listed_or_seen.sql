{# A dimension of every name that the seed lists or the log shows, so that no fact is dropped. #}
{% macro listed_or_seen(seed, radios, name_column, attributes) -%}
with

listed as (
    select * from {{ seed }}
),

seen as (
    select distinct {{ name_column }} as name, true as is_seen from {{ radios }}
)

select
    {{ surrogate_key(['coalesce(listed.name, seen.name)']) }} as {{ name_column }}_key,
    coalesce(listed.name, seen.name) as name,
    {%- for attribute in attributes %}
    listed.{{ attribute }},
    {%- endfor %}
    listed.name is not null as is_listed,
    coalesce(seen.is_seen, false) as is_seen
from listed
full outer join seen on listed.name = seen.name
{%- endmacro %}

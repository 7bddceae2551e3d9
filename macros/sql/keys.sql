{# A key is 63 bits of the MD5 of the natural key, so it is the same whatever was loaded first. #}
{% macro surrogate_key(columns) -%}
    {{ copresence.md5_key('coalesce(' ~ columns | join(", '') || chr(31) || coalesce(") ~ ", '')") }}
{%- endmacro %}


{# Blanks around a name are not part of it, and an empty name is no name. #}
{% macro clean_name(column) -%}
    nullif({{ copresence.trimmed(column) }}, '')
{%- endmacro %}


{# Values of any type as one text, for a fingerprint. #}
{% macro joined_values(columns) -%}
    concat_ws('|', cast({{ columns | join(' as varchar), cast(') }} as varchar))
{%- endmacro %}

{# A key is 63 bits of the MD5 of the natural key, so it is the same whatever was loaded first. #}
{% macro surrogate_key(columns) -%}
    cast(md5_number_lower(
        {%- for column in columns -%}
            coalesce({{ column }}, ''){{ ' || chr(31) || ' if not loop.last }}
        {%- endfor -%}
    ) >> 1 as bigint)
{%- endmacro %}


{# Blanks around a name are not part of it, and an empty name is no name. #}
{% macro clean_name(column) -%}
    nullif(trim({{ column }}), '')
{%- endmacro %}

{# Addresses and paths. #}

{# Case, a default port and a final dot do not make another host. #}
{% macro normal_host(host) -%}
    regexp_replace(lower({{ host }}), '\.?(:80|:443)?\z', '')
{%- endmacro %}


{# Empty where there is no such part. Parts count from 1. #}
{% macro part_of(text, separator, number) -%}
    coalesce(split_part({{ text }}, '{{ separator }}', {{ number }}), '')
{%- endmacro %}


{% macro file_extension(path) -%}
    lower({{ first_group(path, '\\.([^./]*)$') }})
{%- endmacro %}

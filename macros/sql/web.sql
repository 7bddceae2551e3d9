{# Addresses and patterns. #}

{# An escape that is no UTF-8 stays as it was sent. #}
{% macro url_decoded(path) -%}
    case when contains({{ path }}, '%') then coalesce(try(url_decode({{ path }})), {{ path }}) else {{ path }} end
{%- endmacro %}


{# Case, a default port and a final dot do not make another host. #}
{% macro normal_host(host) -%}
    regexp_replace(lower({{ host }}), '\.?(:80|:443)?$', '')
{%- endmacro %}


{# Empty where the pattern does not match. #}
{% macro first_group(text, pattern) -%}
    regexp_extract({{ text }}, '{{ pattern }}', 1)
{%- endmacro %}


{% macro matches_whole(text, pattern) -%}
    regexp_full_match({{ text }}, '{{ pattern }}')
{%- endmacro %}


{# Empty where there is no such part. Parts count from 1. #}
{% macro part_of(text, separator, number) -%}
    split_part({{ text }}, '{{ separator }}', {{ number }})
{%- endmacro %}


{% macro file_extension(path) -%}
    lower(regexp_extract({{ path }}, '\.([^./]*)$', 1))
{%- endmacro %}

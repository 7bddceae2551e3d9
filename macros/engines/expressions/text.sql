{# Without the spaces around it, of any width. #}
{% macro trimmed(text) -%}
    {{ adapter.dispatch('trimmed', 'copresence')(text) }}
{%- endmacro %}

{% macro default__trimmed(text) -%}
    trim({{ text }})
{%- endmacro %}

{% macro trino__trimmed(text) -%}
    trim({{ text }}, U&' \00a0\1680\2000\2001\2002\2003\2004\2005\2006\2007\2008\2009\200a\202f\205f\3000')
{%- endmacro %}


{% macro upper_case(text) -%}
    {{ adapter.dispatch('upper_case', 'copresence')(text) }}
{%- endmacro %}

{% macro default__upper_case(text) -%}
    upper({{ text }})
{%- endmacro %}

{% macro trino__upper_case(text) -%}
    replace(upper({{ text }}), 'ß', 'ẞ')
{%- endmacro %}


{# Null where the text is no number. A fraction is rounded to fit a whole type. #}
{% macro number_in(text, data_type) -%}
    {{ adapter.dispatch('number_in', 'copresence')(text, data_type) }}
{%- endmacro %}

{% macro default__number_in(text, data_type) -%}
    try_cast({{ text }} as {{ data_type }})
{%- endmacro %}

{% macro trino__number_in(text, data_type) -%}
    {%- if data_type == 'double' -%}
        coalesce(try_cast({{ text }} as double), case
            when regexp_like({{ text }}, '(?i)^ *[+-]?nan *$') then nan()
            when regexp_like({{ text }}, '(?i)^ *\+?inf(inity)? *$') then infinity()
            when regexp_like({{ text }}, '(?i)^ *-inf(inity)? *$') then -infinity()
        end)
    {%- else -%}
        coalesce(
            try_cast({{ text }} as {{ data_type }}),
            try_cast(try_cast(try_cast({{ text }} as double) as decimal(38, 0)) as {{ data_type }})
        )
    {%- endif -%}
{%- endmacro %}


{# A path with an escape that is no UTF-8 stays as it was sent. #}
{% macro url_decoded(path) -%}
    {{ adapter.dispatch('url_decoded', 'copresence')(path) }}
{%- endmacro %}

{% macro default__url_decoded(path) -%}
    case when contains({{ path }}, '%') then coalesce(try(url_decode({{ path }})), {{ path }}) else {{ path }} end
{%- endmacro %}

{% macro trino__url_decoded(path) -%}
    {#- Trino reads + as a space, fails at a stray %, and puts U+FFFD for bytes that are no UTF-8. -#}
    {%- set decoded = "url_decode(replace(regexp_replace(" ~ path ~ ", '%(?![0-9a-fA-F]{2})', '%25'), '+', '%2B'))" -%}
    case
        when strpos({{ path }}, '%') = 0 then {{ path }}
        when regexp_count({{ decoded }}, chr(65533)) > regexp_count({{ path }}, '(?i)%EF%BF%BD|' || chr(65533))
            then {{ path }}
        else {{ decoded }}
    end
{%- endmacro %}


{% macro matches_whole(text, pattern) -%}
    {{ adapter.dispatch('matches_whole', 'copresence')(text, pattern) }}
{%- endmacro %}

{% macro default__matches_whole(text, pattern) -%}
    regexp_full_match({{ text }}, '{{ pattern }}')
{%- endmacro %}

{% macro trino__matches_whole(text, pattern) -%}
    regexp_like({{ text }}, {{ copresence.as_in_re2("'^(?:" ~ pattern ~ ")\\z'") }})
{%- endmacro %}


{# Empty where the pattern does not match. #}
{% macro first_group(text, pattern) -%}
    {{ adapter.dispatch('first_group', 'copresence')(text, pattern) }}
{%- endmacro %}

{% macro default__first_group(text, pattern) -%}
    regexp_extract({{ text }}, '{{ pattern }}', 1)
{%- endmacro %}

{% macro trino__first_group(text, pattern) -%}
    coalesce(regexp_extract({{ text }}, {{ copresence.as_in_re2("'" ~ pattern ~ "'") }}, 1), substr({{ text }}, 1, 0))
{%- endmacro %}


{# All three are SQL, and `\1` is the first group. The pattern must match at most once. #}
{% macro replaced(text, pattern, replacement) -%}
    {{ adapter.dispatch('replaced', 'copresence')(text, pattern, replacement) }}
{%- endmacro %}

{% macro default__replaced(text, pattern, replacement) -%}
    regexp_replace({{ text }}, {{ pattern }}, {{ replacement }})
{%- endmacro %}

{% macro trino__replaced(text, pattern, replacement) -%}
    regexp_replace(
        {{ text }},
        {{ copresence.as_in_re2(pattern) }},
        regexp_replace(replace({{ replacement }}, '$', '\$'), '\\(\d)', '\$$1')
    )
{%- endmacro %}


{# DuckDB's patterns are RE2's, whose classes hold ASCII only. Trino's hold all of Unicode. #}
{% macro as_in_re2(pattern) -%}
    {%- set word = '[0-9A-Za-z_]' -%}
    {%- set spellings = {
        '(?P<': '(?<',
        '\\d': '[0-9]', '\\w': word, '\\s': '[\\t\\n\\f\\r ]',
        '\\D': '[^0-9]', '\\W': '[^0-9A-Za-z_]', '\\S': '[^\\t\\n\\f\\r ]',
        '\\b': '(?:(?<=' ~ word ~ ')(?!' ~ word ~ ')|(?<!' ~ word ~ ')(?=' ~ word ~ '))',
        '\\B': '(?:(?<=' ~ word ~ ')(?=' ~ word ~ ')|(?<!' ~ word ~ ')(?!' ~ word ~ '))',
    } -%}
    {{ 'replace(' * spellings | length }}replace({{ pattern }}, chr(92) || chr(92), '\x5c')
    {%- for re2, trino in spellings.items() %}, '{{ re2 }}', '{{ trino }}'){% endfor %}
{%- endmacro %}

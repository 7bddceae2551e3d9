{# Small expressions of the proximity models. #}

{# An id as a dump of a database has it: \N or NULL for none, and 7.0 where a tool took 7 for a number. #}
{% macro dumped_name(column) -%}
    case
        when {{ column }} in ('\N', 'NULL') then null
        when {{ column }} like '%.0' then {{ replaced(trimmed(column), "'^(\\d+)\\.0$'", "'\\1'") }}
        else {{ clean_name(column) }}
    end
{%- endmacro %}


{# The number that a text of digits spells, and null for any other text. #}
{% macro whole_number(text) -%}
    case when {{ matches_whole(text, '\\d{1,18}') }} then cast({{ text }} as bigint) end
{%- endmacro %}


{% macro keyed_digest(secret, text) -%}
    substr({{ sha256_hex(secret ~ ' || ' ~ sha256_hex(secret ~ ' || ' ~ text)) }}, 1, 16)
{%- endmacro %}


{# Stops the build with a message when a row reaches it. #}
{% macro stop_with(message) -%}
    {{ function_named('error') }}({{ message }})
{%- endmacro %}


{# Rounded to the microsecond, so that the order of adding does not show in the last digit. #}
{% macro total_seconds(seconds) -%}
    round(sum({{ seconds }}), 6)
{%- endmacro %}


{# The site's offset from UTC around a date, or null if the clocks change within a day of it. #}
{% macro steady_utc_offset(date) -%}
    {%- set offsets = [] -%}
    {%- for days in [-1, 2] -%}
        {%- set instant = 'cast(' ~ add_periods('day', days, date) ~ ' as timestamp(6))' -%}
        {%- do offsets.append('(' ~ to_local(instant) ~ ' - ' ~ instant ~ ')') -%}
    {%- endfor -%}
    case when {{ offsets[0] }} = {{ offsets[1] }} then {{ offsets[0] }} end
{%- endmacro %}


{# The block in which the loader lists a trace id in raw.scan_id_ranges. Its size is part of the stored format. #}
{% macro id_block(trace_id) -%}
    {{ copresence.operate(trace_id, '//', 4096) }}
{%- endmacro %}

{# The DuckDB idioms of the proximity models. #}

{# An id as a dump of a database has it: \N or NULL for none, and 7.0 where a tool took 7 for a number. #}
{% macro dumped_name(column) -%}
    case
        when {{ column }} in ('\N', 'NULL') then null
        when ends_with({{ column }}, '.0') then regexp_replace(trim({{ column }}), '^(\d+)\.0$', '\1')
        else {{ clean_name(column) }}
    end
{%- endmacro %}


{% macro date_or_null(year, month, day) -%}
    try(make_date({{ year }}, {{ month }}, {{ day }}))
{%- endmacro %}


{% macro list_length(list) -%}
    len({{ list }})
{%- endmacro %}


{# The number that a text of digits spells, and null for any other text. #}
{% macro whole_number(text) -%}
    case when regexp_full_match({{ text }}, '\d{1,18}') then cast({{ text }} as bigint) end
{%- endmacro %}


{# Numbers the slots of `seconds` each since 1970. #}
{% macro slot_number(time, seconds) -%}
    (epoch_us({{ time }}) // {{ [(seconds * 1000000) | int, 1] | max }})
{%- endmacro %}


{# In a select list, gives one row for each number from `first` to `last`, both included. #}
{% macro each_number(first, last) -%}
    unnest(generate_series({{ first }}, {{ last }}))
{%- endmacro %}


{# 64 bits that stand for the values within one query, where comparing text would be slow. #}
{% macro quick_key(columns) -%}
    hash({{ columns | join(', ') }})
{%- endmacro %}


{% macro keyed_digest(secret, text) -%}
    substr(sha256({{ secret }} || sha256({{ secret }} || {{ text }})), 1, 16)
{%- endmacro %}


{% macro is_weekday(date) -%}
    (isodow({{ date }}) <= 5)
{%- endmacro %}


{# Stops the build with a message when a row reaches it. #}
{% macro stop_with(message) -%}
    error({{ message }})
{%- endmacro %}


{# Rounded to the microsecond, so that the order of adding does not show in the last digit. #}
{% macro total_seconds(seconds) -%}
    round(sum({{ seconds }}), 6)
{%- endmacro %}


{# The site's offset from UTC around a date, or null if the clocks change within a day of it. #}
{% macro steady_utc_offset(date) -%}
    {%- set offsets = [] -%}
    {%- for days in [-1, 2] -%}
        {%- set instant = 'cast(' ~ date ~ ' + ' ~ days ~ ' as timestamp)' -%}
        {%- do offsets.append('(' ~ to_local(instant) ~ ' - ' ~ instant ~ ')') -%}
    {%- endfor -%}
    case when {{ offsets[0] }} = {{ offsets[1] }} then {{ offsets[0] }} end
{%- endmacro %}

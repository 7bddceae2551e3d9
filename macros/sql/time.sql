{# Timestamps carry no zone: `_at` columns are UTC and `local_` columns are the site's clock. #}

{% macro to_local(utc_time) -%}
    {%- set zone = site_timezone() -%}
    {%- if zone == 'UTC' -%}
        {{ utc_time }}
    {%- else -%}
        timezone('{{ zone }}', timezone('UTC', {{ utc_time }}))
    {%- endif -%}
{%- endmacro %}


{# A repeated local time is the later instant, and a skipped one moves forward. #}
{% macro to_utc(local_time, zone=none) -%}
    {%- set zone = zone or site_timezone() -%}
    {%- if zone == 'UTC' -%}
        {{ local_time }}
    {%- else -%}
        timezone('UTC', timezone('{{ zone }}', {{ local_time }}))
    {%- endif -%}
{%- endmacro %}


{# A time as a loader stored it: already UTC, or local because the file named no zone. #}
{% macro logged_to_utc(logged_time, is_local='is_local') -%}
    {%- if site_timezone() == 'UTC' -%}
        {{ logged_time }}
    {%- else -%}
        case when {{ is_local }} then {{ to_utc(logged_time) }} else {{ logged_time }} end
    {%- endif -%}
{%- endmacro %}


{% macro local_date(utc_time) -%}
    cast({{ to_local(utc_time) }} as date)
{%- endmacro %}


{# The UTC start of the local clock hour, which in a half-hour zone is not a UTC hour. #}
{% macro local_hour_start(utc_time) -%}
    {%- if site_timezone() == 'UTC' -%}
        date_trunc('hour', {{ utc_time }})
    {%- else -%}
        (date_trunc('minute', {{ utc_time }}) - to_minutes(minute({{ to_local(utc_time) }})))
    {%- endif -%}
{%- endmacro %}


{% macro seconds_between(earlier, later) -%}
    ((epoch_us({{ later }}) - epoch_us({{ earlier }})) / 1e6)
{%- endmacro %}


{% macro add_seconds(time, seconds) -%}
    ({{ time }} + to_microseconds(cast(({{ seconds }}) * 1e6 as bigint)))
{%- endmacro %}


{# In a select list, gives one row for each step from `first` to `last`, both included. #}
{% macro each_step(first, last, step) -%}
    unnest(generate_series(cast({{ first }} as timestamp), cast({{ last }} as timestamp), interval {{ step }}))
{%- endmacro %}

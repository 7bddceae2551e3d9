{# Timestamps carry no zone: `_at` columns are UTC and `local_` columns are the site's clock. #}

{% macro to_local(utc_time) -%}
    {%- set zone = copresence.site_timezone() -%}
    {%- if zone == 'UTC' -%}
        {{ utc_time }}
    {%- else -%}
        {{ copresence.clock_time_in(zone, utc_time) }}
    {%- endif -%}
{%- endmacro %}


{# A repeated local time is the later instant, and a skipped one moves forward. #}
{% macro to_utc(local_time, zone=none) -%}
    {%- set zone = zone or copresence.site_timezone() -%}
    {%- if zone == 'UTC' -%}
        {{ local_time }}
    {%- else -%}
        {{ copresence.instant_in(zone, local_time) }}
    {%- endif -%}
{%- endmacro %}


{# A time as a loader stored it: already UTC, or local because the file named no zone. #}
{% macro logged_to_utc(logged_time, is_local='is_local') -%}
    {%- if copresence.site_timezone() == 'UTC' -%}
        {{ logged_time }}
    {%- else -%}
        case when {{ is_local }} then {{ copresence.to_utc(logged_time) }} else {{ logged_time }} end
    {%- endif -%}
{%- endmacro %}


{% macro local_date(utc_time) -%}
    cast({{ copresence.to_local(utc_time) }} as date)
{%- endmacro %}


{# The UTC start of the local clock hour, which in a half-hour zone is not a UTC hour. #}
{% macro local_hour_start(utc_time) -%}
    {%- if copresence.site_timezone() == 'UTC' -%}
        date_trunc('hour', {{ utc_time }})
    {%- else -%}
        (date_trunc('minute', {{ utc_time }}) - minute({{ copresence.to_local(utc_time) }}) * interval '1' minute)
    {%- endif -%}
{%- endmacro %}


{% macro seconds_between(earlier, later) -%}
    (({{ copresence.epoch_microseconds(later) }} - {{ copresence.epoch_microseconds(earlier) }}) / 1e6)
{%- endmacro %}


{% macro add_seconds(time, seconds) -%}
    {{ copresence.from_epoch_microseconds(
        copresence.epoch_microseconds(time) ~ ' + cast((' ~ seconds ~ ') * 1e6 as bigint)'
    ) }}
{%- endmacro %}


{% macro epoch_milliseconds(time) -%}
    {{ copresence.operate(copresence.epoch_microseconds(time), '//', 1000) }}
{%- endmacro %}


{# Slots are counted from 1970. Every zone's hours and days begin on a quarter hour of UTC, so slots
   of 15 minutes are local ones too. #}
{% macro slot_start(time, seconds=900) -%}
    {%- set length = [(seconds * 1000000) | int, 1] | max -%}
    {{ copresence.from_epoch_microseconds(
        copresence.operate(copresence.epoch_microseconds(time), '//', length) ~ ' * ' ~ length
    ) }}
{%- endmacro %}

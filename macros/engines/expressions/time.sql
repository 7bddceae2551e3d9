{% macro epoch_microseconds(time) -%}
    {{ adapter.dispatch('epoch_microseconds', 'copresence')(time) }}
{%- endmacro %}

{% macro default__epoch_microseconds(time) -%}
    epoch_us({{ time }})
{%- endmacro %}

{% macro trino__epoch_microseconds(time) -%}
    cast(round(to_unixtime(with_timezone(cast({{ time }} as timestamp(6)), 'UTC')) * 1e6) as bigint)
{%- endmacro %}


{% macro from_epoch_microseconds(number) -%}
    {{ adapter.dispatch('from_epoch_microseconds', 'copresence')(number) }}
{%- endmacro %}

{% macro default__from_epoch_microseconds(number) -%}
    make_timestamp({{ number }})
{%- endmacro %}

{% macro trino__from_epoch_microseconds(number) -%}
    cast(at_timezone(from_unixtime_nanos(({{ number }}) * 1000), 'UTC') as timestamp(6))
{%- endmacro %}


{# The clock time in any zone, where to_local() knows the site's only. #}
{% macro clock_time_in(zone, utc_time) -%}
    {{ adapter.dispatch('clock_time_in', 'copresence')(zone, utc_time) }}
{%- endmacro %}

{% macro default__clock_time_in(zone, utc_time) -%}
    timezone('{{ zone }}', timezone('UTC', {{ utc_time }}))
{%- endmacro %}

{% macro trino__clock_time_in(zone, utc_time) -%}
    cast(at_timezone(with_timezone(cast({{ utc_time }} as timestamp(6)), 'UTC'), '{{ zone }}') as timestamp(6))
{%- endmacro %}


{# The UTC time of a clock time. A repeated one is the later instant, and a skipped one moves forward. #}
{% macro instant_in(zone, clock_time) -%}
    {{ adapter.dispatch('instant_in', 'copresence')(zone, clock_time) }}
{%- endmacro %}

{% macro default__instant_in(zone, clock_time) -%}
    timezone('UTC', timezone('{{ zone }}', {{ clock_time }}))
{%- endmacro %}

{% macro trino__instant_in(zone, clock_time) -%}
    {#- Trino takes the earlier instant, so the offset of the next day is tried first. -#}
    {%- set instants = [] -%}
    {%- for hours in [24, 0] -%}
        {%- set later = "interval '" ~ hours ~ "' hour" -%}
        {%- do instants.append(
            '(cast(at_timezone(with_timezone(cast(' ~ clock_time ~ ' as timestamp(6)) + ' ~ later
            ~ ", '" ~ zone ~ "'), 'UTC') as timestamp(6)) - " ~ later ~ ')'
        ) -%}
    {%- endfor -%}
    if({{ copresence.clock_time_in(zone, instants[0]) }} = {{ clock_time }}, {{ instants | join(', ') }})
{%- endmacro %}


{# The list of times from `first` to `last`, both included. #}
{% macro time_steps(first, last, count, unit) -%}
    {{ adapter.dispatch('time_steps', 'copresence')(first, last, count, unit) }}
{%- endmacro %}

{% macro default__time_steps(first, last, count, unit) -%}
    generate_series(
        cast({{ first }} as timestamp), cast({{ last }} as timestamp), interval '{{ count }}' {{ unit }}
    )
{%- endmacro %}

{% macro trino__time_steps(first, last, count, unit) -%}
    {#- A sequence has at most 10,000 entries, and may not end before it starts. -#}
    {%- set step = "interval '" ~ count ~ "' " ~ unit -%}
    {%- set end = 'cast(' ~ last ~ ' as timestamp(6))' -%}
    if({{ first }} <= {{ end }}, flatten(transform(
        sequence(cast({{ first }} as timestamp(6)), {{ end }}, 1000 * {{ step }}),
        run_start -> sequence(run_start, least(run_start + 999 * {{ step }}, {{ end }}), {{ step }})
    )))
{%- endmacro %}


{% macro formatted_date(date, pattern) -%}
    {{ adapter.dispatch('formatted_date', 'copresence')(date, pattern) }}
{%- endmacro %}

{% macro default__formatted_date(date, pattern) -%}
    strftime({{ date }}, '{{ pattern }}')
{%- endmacro %}

{% macro trino__formatted_date(date, pattern) -%}
    date_format({{ date }}, '{{ pattern | replace('%G', '%x') | replace('%V', '%v') }}')
{%- endmacro %}


{% macro date_or_null(year, month, day) -%}
    {{ adapter.dispatch('date_or_null', 'copresence')(year, month, day) }}
{%- endmacro %}

{% macro default__date_or_null(year, month, day) -%}
    try(make_date({{ year }}, {{ month }}, {{ day }}))
{%- endmacro %}

{% macro trino__date_or_null(year, month, day) -%}
    try(from_iso8601_date(format('%04d-%02d-%02d', {{ year }}, {{ month }}, {{ day }})))
{%- endmacro %}


{# The timestamp of a time of day from a raw table. #}
{% macro time_on(date, clock) -%}
    {{ adapter.dispatch('time_on', 'copresence')(date, clock) }}
{%- endmacro %}

{% macro default__time_on(date, clock) -%}
    ({{ date }} + {{ clock }})
{%- endmacro %}

{% macro trino__time_on(date, clock) -%}
    {#- Hive tables have no type for a time of day, so it lands as microseconds. -#}
    {{ copresence.from_epoch_microseconds(copresence.epoch_microseconds(date) ~ ' + ' ~ clock) }}
{%- endmacro %}

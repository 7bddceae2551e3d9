{# Days, ISO weeks, months and years. #}

{% macro start_of(unit, date) -%}
    cast(date_trunc('{{ unit }}', {{ date }}) as date)
{%- endmacro %}


{% macro add_periods(unit, count, date) -%}
    cast({{ date }} + ({{ count }}) * interval '1' {{ unit }} as date)
{%- endmacro %}


{# A week has the year of its Thursday, which around New Year is not that of its Monday. #}
{% macro period_label(unit, date) -%}
    strftime({{ date }}, '{{ {'day': '%Y-%m-%d', 'week': '%G W%V', 'month': '%Y-%m', 'year': '%Y'}[unit] }}')
{%- endmacro %}


{% macro day_of_week_from_sunday(date) -%}
    (dayofweek({{ date }}) + 1)
{%- endmacro %}


{# The clock time in any zone, where to_local() knows the site's only. #}
{% macro clock_time_in(zone, utc_time) -%}
    timezone('{{ zone }}', timezone('UTC', {{ utc_time }}))
{%- endmacro %}

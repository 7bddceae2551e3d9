{# Days, ISO weeks, months and years. #}

{% macro start_of(unit, date) -%}
    cast(date_trunc('{{ unit }}', {{ date }}) as date)
{%- endmacro %}


{% macro add_periods(unit, count, date) -%}
    cast({{ date }} + ({{ count }}) * interval {{ "'7' day" if unit == 'week' else "'1' " ~ unit }} as date)
{%- endmacro %}


{# A week has the year of its Thursday, which around New Year is not that of its Monday. #}
{% macro period_label(unit, date) -%}
    {{ copresence.formatted_date(date, {'day': '%Y-%m-%d', 'week': '%G W%V', 'month': '%Y-%m', 'year': '%Y'}[unit]) }}
{%- endmacro %}


{# Sunday is 0 on one engine and 7 on the other. #}
{% macro day_of_week_from_sunday(date) -%}
    (mod(extract(dow from {{ date }}), 7) + 1)
{%- endmacro %}


{% macro is_weekday(date) -%}
    ({{ copresence.day_of_week_from_sunday(date) }} between 2 and 6)
{%- endmacro %}

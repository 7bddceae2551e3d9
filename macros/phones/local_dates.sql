{# The `changes` that an hourly model gives a daily one. In a half-hour zone, one UTC hour a day
   lies on two dates. #}
{% macro hours_by_local_date(relation) -%}
    {%- set dates = time_steps(local_date('period'), local_date("(period + interval '59' minute)"), 1, 'day') -%}
    select
        date_started_at as period,
        period as hour_started_at,
        fingerprint,
        row_count
    from {{ unnested(built_periods(relation), dates, 'date_started_at') }}
{%- endmacro %}

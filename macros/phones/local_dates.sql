{# The `changes` that an hourly model gives a daily one. In a half-hour zone, one UTC hour a day
   lies on two dates. #}
{% macro hours_by_local_date(relation) -%}
    select
        {{ each_step(
            local_date('hours.period'), local_date("(hours.period + interval '59' minute)"), '1 day'
        ) }} as period,
        hours.period as hour_started_at,
        hours.fingerprint,
        hours.row_count
    from {{ built_periods(relation) }} as hours
{%- endmacro %}

{{ config(materialized='view') }}

{# Another site's clock is at most a day from UTC. #}
{% set days = time_steps(
    add_periods('day', -1, 'first_hour_at'), add_periods('day', 1, 'last_hour_at'), 1, 'day'
) %}

select
    period,
    file_key as fingerprint,
    -- Only sizes the batches: an export has about a year of hours.
    cast(row_count / 365 as bigint) as row_count
from {{ unnested(ref('int_usage__standing_exports'), days, 'period') }}

{% for name, _ in [('int_usage__log_hours', none)] + fact_indicator_models() %}
    union all
    select
        period,
        fingerprint,
        row_count
    from {{ built_periods(ref(name)) }}
{% endfor %}

{% for name, _ in own_indicator_models(from_logs=false) %}
    union all
    select
        {{ local_date('hour_started_at') }} as period,
        {{ joined_values(['hour_started_at', 'indicator', 'subject', 'detail', 'value']) }} as fingerprint,
        1 as row_count
    from {{ ref(name) }}
{% endfor %}

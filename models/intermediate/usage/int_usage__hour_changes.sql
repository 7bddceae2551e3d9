{{ config(materialized='view') }}

select
    -- Another site's clock is at most a day from UTC.
    {{ each_step(
        "cast(first_hour_at as date) - interval '1' day", "cast(last_hour_at as date) + interval '1' day", '1 day'
    ) }} as period,
    file_key as fingerprint,
    -- Only sizes the batches: an export has about a year of hours.
    cast(row_count / 365 as bigint) as row_count
from {{ ref('int_usage__standing_exports') }}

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
        concat_ws('|', hour_started_at, indicator, subject, detail, value) as fingerprint,
        1 as row_count
    from {{ ref(name) }}
{% endfor %}

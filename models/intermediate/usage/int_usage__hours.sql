{{ config(materialized='view') }}

{% set own_models = own_indicator_models(from_logs=false) %}

select
    site,
    feed,
    hour_started_at,
    local_hour,
    local_date,
    indicator,
    subject,
    detail,
    value
from {{ ref('int_usage__log_hours') }}

union all

-- These keep the clock of the site that they came from.
select
    site,
    feed,
    first_hour_at as hour_started_at,
    local_period as local_hour,
    local_date,
    indicator,
    subject,
    detail,
    value
from {{ ref('int_usage__imported_rows') }}
where not is_folded

{% for name, feed in fact_indicator_models() + own_models %}
    union all
    select
        {{ text_setting('site_name') }} as site,
        {{ quoted(feed) }} as feed,
        hour_started_at,
        {{ to_local('hour_started_at') }} as local_hour,
        {{ local_date('hour_started_at') if (name, feed) in own_models else 'local_date' }} as local_date,
        indicator,
        coalesce(cast(subject as varchar), '') as subject,
        coalesce(cast(detail as varchar), '') as detail,
        cast(value as bigint) as value
    from {{ ref(name) }}
    where value != 0
{% endfor %}

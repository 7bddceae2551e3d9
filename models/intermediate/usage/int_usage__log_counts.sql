{{ config(materialized='view') }}

{% set own_models = own_indicator_models(from_logs=true) %}

{% for name, feed in [('int_usage__web_counts', 'web'), ('int_usage__nmon_counts', 'nmon')] + own_models %}
    {% if not loop.first %}union all{% endif %}
    select
        file_id,
        site,
        '{{ feed }}' as feed,
        logged_date,
        hour_started_at,
        {{ local_date('hour_started_at') }} as local_date,
        indicator,
        coalesce(cast(subject as varchar), '') as subject,
        coalesce(cast(detail as varchar), '') as detail,
        cast(value as bigint) as value,
        {{ 'null' if (name, feed) in own_models else 'active_minutes' }} as active_minutes
    from {{ ref(name) }}
    where value != 0 {{ 'or active_minutes is not null' if (name, feed) not in own_models }}
{% endfor %}

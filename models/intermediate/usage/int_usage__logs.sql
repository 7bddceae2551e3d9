{{ config(materialized='view') }}

{% for feed, name in [('web', 'stg_usage__web_logs'), ('nmon', 'stg_usage__nmon_recordings')] %}
    {% if not loop.first %}union all{% endif %}
    select
        file_id,
        site,
        '{{ feed }}' as feed
    from {{ ref(name) }}
{% endfor %}

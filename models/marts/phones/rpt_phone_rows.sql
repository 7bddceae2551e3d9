{{ config(materialized='view') }}

{% for stream in typed_phone_streams() %}
    select
        timestamp,
        utc_time,
        participant_id,
        '{{ stream }}' as stream,
        uploaded_header,
        uploaded_text
    from {{ ref('fct_' ~ stream) }}
    union all
{% endfor %}
select
    timestamp,
    utc_time,
    participant_id,
    stream,
    uploaded_header,
    uploaded_text
from {{ ref('fct_declared_streams') }}

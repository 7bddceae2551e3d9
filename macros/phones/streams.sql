{# The binned streams that have a typed mart. Any other is in fct_declared_streams. #}
{% macro typed_phone_streams() %}
    {{ return([
        'accelerometer', 'app_log', 'bluetooth', 'calls', 'devicemotion', 'gps', 'gyro', 'identifiers',
        'ios_log', 'magnetometer', 'power_state', 'proximity', 'reachability', 'survey_timings',
        'texts', 'wifi',
    ]) }}
{% endmacro %}


{% macro binned_phone_marts() %}
    {% set marts = [ref('fct_declared_streams')] %}
    {% for stream in typed_phone_streams() %}
        {% do marts.append(ref('fct_' ~ stream)) %}
    {% endfor %}
    {{ return(marts) }}
{% endmacro %}


{# Lines equal in participant, stream, time and text are one row. Without a stream, this gives
   all that have no typed mart. #}
{% macro distinct_phone_rows(stream=none) -%}
    {%- set condition = "stream = '" ~ stream ~ "'" if stream
        else "stream not in ('survey_answers', '" ~ typed_phone_streams() | join("', '") ~ "')" -%}
    select
        {{ epoch_milliseconds('utc_time') }} as timestamp,
        utc_time,
        participant_id,
        {{ 'stream,' if not stream }}
        min(uploaded_header) as uploaded_header,
        uploaded_text
    from {{ by_period(
        ref('int_phones__lines'), changes=[ref('int_phones__file_hours')], changes_where=condition
    ) }}
    where {{ condition }}
    group by participant_id, {{ 'stream,' if not stream }} utc_time, uploaded_text
{%- endmacro %}

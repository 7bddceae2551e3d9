{# For source freshness: when a feed last had a file. One that never had any is absent, not stale. #}
{% macro last_arrival(feed) -%}
    select coalesce(max(loaded_at), cast(current_timestamp as timestamp(6)))
    from "{{ this.database }}"."{{ this.schema }}".files
    where feed = '{{ feed }}' and status = 'loaded'
{%- endmacro %}

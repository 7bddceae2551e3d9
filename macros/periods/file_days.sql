{# The `changes` of a raw table: each local date on which a loaded file has rows in it. #}
{% macro file_days(file_spans, raw_table) -%}
    select
        period,
        load_key,
        row_count
    from {{ unnested(file_spans, time_steps('first_local_date', 'last_local_date', 1, 'day'), 'period') }}
    where raw_table = '{{ raw_table }}'
{%- endmacro %}

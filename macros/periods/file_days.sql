{# The `changes` of a raw table: each local date on which a loaded file has rows in it. #}
{% macro file_days(file_spans, raw_table) -%}
    select
        {{ each_step('first_local_date', 'last_local_date', '1 day') }} as period,
        load_key,
        row_count
    from {{ file_spans }}
    where raw_table = '{{ raw_table }}'
{%- endmacro %}

{% macro trino__prepare_engine() %}
    {% if not copresence.is_routine_run() and copresence.is_writing() %}
        {% set statements %}
            create schema if not exists "{{ target.database }}".state;
            create table if not exists {{ copresence.state_table('_publication') }} as select 'none' as id;
            create or replace table {{ copresence.state_table('_build') }} as select '{{ invocation_id }}' as id
        {% endset %}
        {% do run_query(statements) %}
    {% endif %}
{% endmacro %}

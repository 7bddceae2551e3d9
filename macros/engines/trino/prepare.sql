{% macro trino__prepare_engine() %}
    {% if not copresence.is_routine_run() and copresence.is_writing() %}
        {% if not adapter.get_relation(target.database, 'state', '_landing')
            or run_query('select id from ' ~ copresence.state_table('_landing')).rows[0][0] != 'finished' %}
            {% do exceptions.raise_compiler_error(
                'The raw data has not landed whole. Run `copresence run --target trino` first.'
            ) %}
        {% endif %}
        {% set statements %}
            create table if not exists {{ copresence.state_table('_publication') }} as select 'none' as id;
            create or replace table {{ copresence.state_table('_build') }} as select '{{ invocation_id }}' as id
        {% endset %}
        {% do run_query(statements) %}
    {% endif %}
{% endmacro %}

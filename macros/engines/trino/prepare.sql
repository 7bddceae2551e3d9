{% macro trino__prepare_engine() %}
    {% if not copresence.is_routine_run() and copresence.is_writing() %}
        {% if not adapter.get_relation(target.database, 'state', '_landing')
            or run_query('select id from ' ~ copresence.state_table('_landing')).rows[0][0] != 'finished' %}
            {% do exceptions.raise_compiler_error(
                'The raw data has not landed whole. Run `copresence run --target trino` first.'
            ) %}
        {% endif %}
        {% set build = copresence.state_table('_build') %}
        {% for mark in [build, copresence.state_table('_publication')] %}
            {% do run_query('create table if not exists ' ~ mark ~ " as select 'none' as id") %}
        {% endfor %}
        {% do run_query(
            'create or replace table ' ~ build ~ ' with (' ~ copresence.same_location(build) ~ ") as select '"
            ~ invocation_id ~ "' as id"
        ) %}
    {% endif %}
{% endmacro %}

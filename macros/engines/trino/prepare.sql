{% macro trino__prepare_engine() %}
    {% if not copresence.is_routine_run() and copresence.is_writing() %}
        {% do run_query(copresence.create_period_log() ~ copresence.log_definition('(build)', invocation_id)) %}
    {% endif %}
{% endmacro %}

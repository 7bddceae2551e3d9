{# Runs before anything is built. #}
{% macro prepare_site() %}
    {% do copresence.site_timezone() %}
    {% if execute %}
        {% do adapter.dispatch('prepare_engine', 'copresence')() %}
    {% endif %}
{% endmacro %}


{# Each such command is recorded, so that `copresence run` knows when another has built something. #}
{% macro is_writing() %}
    {{ return(flags.WHICH in ('build', 'run', 'seed', 'snapshot', 'retry')) }}
{% endmacro %}


{# True when `copresence run` knows that only files have changed since it last published. #}
{% macro is_routine_run() %}
    {{ return(execute and env_var('COPRESENCE_ROUTINE', '') == '1') }}
{% endmacro %}

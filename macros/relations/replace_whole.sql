{# Builds a table or view with `create or replace`, which is atomic. dbt's own way, with
   a temporary name, a backup and catalog look-ups between, takes a dozen queries for each model. #}
{% macro replace_whole(kind) %}
    {% set relation = this.incorporate(type=kind) %}
    {% set existing = load_cached_relation(this) %}

    {{ run_hooks(pre_hooks, inside_transaction=false) }}
    {% if not copresence.is_routine_run() %}
        {% do copresence.check_contract() %}
    {% endif %}
    {{ run_hooks(pre_hooks, inside_transaction=true) }}
    {% call statement('main') %}
        {% if existing and existing.type != kind %}
            drop {{ existing.type }} {{ existing }};
        {% endif %}
        {{ adapter.dispatch('create_or_replace', 'copresence')(relation, sql) }};
        {{ copresence.comment_statements(relation) }}
    {% endcall %}
    {{ run_hooks(post_hooks, inside_transaction=true) }}
    {% do adapter.commit() %}
    {{ run_hooks(post_hooks, inside_transaction=false) }}
    {{ return({'relations': [relation]}) }}
{% endmacro %}

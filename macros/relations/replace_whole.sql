{# Builds a table or view with `create or replace`, which is atomic in DuckDB. dbt's own way, with
   a temporary name, a backup and catalog look-ups between, takes a dozen queries for each model. #}
{% macro replace_whole(kind) %}
    {% set relation = this.incorporate(type=kind) %}
    {% set existing = load_cached_relation(this) %}
    {% set columns = copresence.contract_columns() if kind == 'table' %}

    {{ run_hooks(pre_hooks, inside_transaction=false) }}
    {% if config.get('contract').enforced and not copresence.is_routine_run() %}
        {% do get_assert_columns_equivalent(sql) %}
    {% endif %}
    {{ run_hooks(pre_hooks, inside_transaction=true) }}
    {% call statement('main') %}
        {% if existing and existing.type != kind %}
            drop {{ existing.type }} {{ existing }};
        {% endif %}
        create or replace {{ kind }} {{ relation }}
        {% if columns %}
            ({{ columns | join(', ') }});
            insert into {{ relation }} by name
        {% else %}
            as
        {% endif %}
        (
            {{ sql }}
        );
        {{ copresence.comment_statements(relation) }}
    {% endcall %}
    {{ run_hooks(post_hooks, inside_transaction=true) }}
    {% do adapter.commit() %}
    {{ run_hooks(post_hooks, inside_transaction=false) }}
    {{ return({'relations': [relation]}) }}
{% endmacro %}

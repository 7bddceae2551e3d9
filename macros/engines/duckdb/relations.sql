{% macro default__create_or_replace(relation, sql) %}
    {% set columns = copresence.contract_columns() if relation.is_table %}
    create or replace {{ relation.type }} {{ relation }}
    {% if columns %}
        ({{ columns | join(', ') }});
        insert into {{ relation }} by name
    {% else %}
        as
    {% endif %}
    (
        {{ sql }}
    )
{% endmacro %}


{% macro default__stored_type(data_type) %}
    {{ return(data_type) }}
{% endmacro %}


{% macro default__view_definitions(nodes) %}
    select sql from duckdb_views()
    where database_name || '.' || schema_name || '.' || view_name in (
        {% for node in nodes %}'{{ node.database }}.{{ node.schema }}.{{ node.alias }}',{% endfor %}
    )
{% endmacro %}


{# The model's contract vouches for the columns. #}
{% macro default__comment_statements(relation) %}
    {% if config.persist_relation_docs() %}
        comment on {{ relation.type }} {{ relation }} is {{ copresence.quoted(model.description) }};
    {% endif %}
    {% for column in model.columns.values() if config.persist_column_docs() %}
        comment on column {{ relation }}."{{ column.name }}" is {{ copresence.quoted(column.description) }};
    {% endfor %}
{% endmacro %}

{# The current model's column definitions, or none if it has no contract. #}
{% macro contract_columns() %}
    {% set columns = [] %}
    {% for column in model.columns.values() if config.get('contract').enforced %}
        {% set is_required = 'not_null' in column.constraints | map(attribute='type') %}
        {% set compression = column.config.meta.get('compression') %}
        {% do columns.append(
            '"' ~ column.name ~ '" ' ~ column.data_type ~ (' not null' if is_required else '')
            ~ (' using compression ' ~ compression if compression else '')
        ) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}


{# The current model's descriptions, as `persist_docs` asks. Its contract vouches for the columns. #}
{% macro comment_statements(relation) %}
    {% if config.persist_relation_docs() %}
        comment on {{ relation.type }} {{ relation }} is {{ copresence.quoted(model.description) }};
    {% endif %}
    {% for column in model.columns.values() if config.persist_column_docs() %}
        comment on column {{ relation }}."{{ column.name }}" is {{ copresence.quoted(column.description) }};
    {% endfor %}
{% endmacro %}

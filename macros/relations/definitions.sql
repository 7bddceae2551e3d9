{# The current model's column definitions. There are none if it has no contract. #}
{% macro contract_columns(described=false) %}
    {% set columns = [] %}
    {% for column in model.columns.values() if config.get('contract').enforced %}
        {% set is_required = 'not_null' in column.constraints | map(attribute='type') %}
        {% set compression = target.type == 'duckdb' and column.config.meta.get('compression') %}
        {% do columns.append(
            '"' ~ column.name ~ '" ' ~ copresence.stored_type(column.data_type)
            ~ (' not null' if is_required else '')
            ~ (' using compression ' ~ compression if compression else '')
            ~ (' comment ' ~ copresence.quoted(column.description) if described else '')
        ) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}


{% macro stored_type(data_type) %}
    {{ return(adapter.dispatch('stored_type', 'copresence')(data_type)) }}
{% endmacro %}


{# On Trino, each column is cast to its contract's type by name instead. #}
{% macro check_contract() %}
    {% if config.get('contract').enforced and target.type == 'duckdb' %}
        {% do get_assert_columns_equivalent(sql) %}
    {% endif %}
{% endmacro %}


{# A query for the SQL of each of these nodes' views, as the database has it. #}
{% macro view_definitions(nodes) %}
    {{ adapter.dispatch('view_definitions', 'copresence')(nodes) }}
{% endmacro %}


{# The current model's descriptions, as `persist_docs` asks. #}
{% macro comment_statements(relation) %}
    {{ adapter.dispatch('comment_statements', 'copresence')(relation) }}
{% endmacro %}

{# Copies each model's `meta.aggregate` into the warehouse, so that `copresence export tables
   --aggregates` follows the rules that the published tables were built with (docs/bi.md). #}
{% macro record_aggregate_rules() %}
    {% set table = target.database ~ '.audit.aggregate_rules' %}
    {% set columns = [
        ('table_name', 'varchar', 'The schema and name of the mart.'),
        ('columns', 'varchar[]', 'The only columns that are exported.'),
        ('row_filter', 'varchar', 'A condition that exported rows meet; null if any may be.'),
        ('group_size', 'varchar', 'A row is left out unless this column is at least 5.'),
        ('counts', 'varchar[]', 'Columns whose values under 5 become null.'),
    ] %}
    create schema if not exists {{ target.database }}.audit;
    create or replace table {{ table }} (
        {% for name, type, _ in columns %} {{ name }} {{ type }}{{ ',' if not loop.last }} {% endfor %}
    );
    comment on table {{ table }} is
        'One row per mart that `copresence export tables --aggregates` writes, with its rule.';
    {% for name, _, description in columns %}
        comment on column {{ table }}.{{ name }} is {{ copresence.quoted(description) }};
    {% endfor %}

    {% for node in graph.nodes.values()
        if node.database == target.database and node.config.meta.get('aggregate') is not none %}
        {% set rule = copresence.checked_aggregate_rule(node) %}
        insert into {{ table }} values (
            {{ copresence.quoted(node.schema ~ '.' ~ node.alias) }},
            [{% for name in rule.columns %}{{ copresence.quoted(name) }},{% endfor %}],
            {{ copresence.quoted(rule.row_filter) if 'row_filter' in rule else 'null' }},
            {{ copresence.quoted(rule.group_size) if 'group_size' in rule else 'null' }},
            [{% for name in rule.get('counts', []) %}{{ copresence.quoted(name) }},{% endfor %}]
        );
    {% endfor %}
{% endmacro %}


{# A misspelt key or count would silently withhold nothing, so it stops the build. #}
{% macro checked_aggregate_rule(node) %}
    {% set rule = node.config.meta.aggregate %}
    {% if rule is not mapping
        or rule.keys() | reject('in', ['columns', 'row_filter', 'group_size', 'counts']) | list
        or not rule.get('columns')
        or rule.columns is string
        or rule.get('counts', []) | reject('in', rule.columns) | list %}
        {% do exceptions.raise_compiler_error(
            'meta.aggregate of ' ~ node.name ~ ' needs a list `columns`. It may also have `row_filter`, '
            ~ '`group_size` and a list `counts` of some of those columns, and nothing else.'
        ) %}
    {% endif %}
    {{ return(rule) }}
{% endmacro %}

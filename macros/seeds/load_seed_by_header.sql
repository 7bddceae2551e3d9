{# Seeds are read by their header rather than by position, as spreadsheets save them. A seed's
   properties give its columns and types, and under meta:

   seed_key          The columns that identify a row. The first must be present and filled in.
   other_columns_as  A column that collects the undeclared ones, as a JSON object.

   A column's meta can say that it `identifies` a user, device or participant. #}

{% macro load_seed_by_header() %}
    {% set table = this.incorporate(type='table') %}
    {% set collector = model.config.meta.get('other_columns_as') %}
    {% call statement('main') %}
        create or replace table {{ table }} as
        select
            {% for name in model.columns %}
                {{ 'other_columns as' if name == collector }} "{{ name }}"{{ ',' if not loop.last }}
            {% endfor %}
        from ({{ copresence.read_seed(model).rows }})
        where true
            {% for column in model.columns.values() if column.config.meta.get('identifies') %}
                and not {{ copresence.is_forgotten(column.config.meta.identifies, '"' ~ column.name ~ '"') }}
            {% endfor %}
    {% endcall %}
    {% do adapter.commit() %}
    {% do store_result('agate_table', response='OK', agate_table=run_query('from ' ~ table ~ ' limit 10')) %}
    {{ return({'relations': [table]}) }}
{% endmacro %}


{# Stops dbt, before it builds anything, at a seed that cannot be read for certain. #}
{% macro check_seeds() %}
    {% for seed in graph.nodes.values() if seed.resource_type == 'seed' and seed.config.meta.get('seed_key') %}
        {% set read = copresence.read_seed(seed) %}
        {% do copresence.check_seed_quotes(seed, read.delimiter) %}
        {% for fault in run_query(copresence.seed_faults(read.rows, read.columns, seed.config.meta.seed_key)) %}
            {% do copresence.refuse_seed(seed, fault[0]) %}
        {% endfor %}
    {% endfor %}
{% endmacro %}

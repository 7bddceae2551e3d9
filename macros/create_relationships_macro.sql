{# Publishes the table macro proximity.relationships(), with the parameters <code>_minutes and
   <code>_meetings for each type. It names no catalog, so that it works in a renamed file. #}
{% macro create_relationships_macro(schema) %}
    {% if execute and target.type == 'duckdb' and not copresence.is_routine_run() %}
        {% set codes = run_query(
            'select edge_code from ' ~ schema ~ '.dim_relationship_types order by edge_code'
        ).columns[0].values() %}
        {% set parameters = [] %}
        {% set types %}
            (
                select
                    edge_code, in_public, in_class, in_path, duration_test, count_test,
                    {% for threshold in ['minutes', 'meetings'] %}
                        coalesce(
                            {% for code in codes %}
                                {% set parameter = '"' ~ code ~ '_' ~ threshold ~ '"' %}
                                {% do parameters.append(parameter ~ ' := null') %}
                                case when edge_code = '{{ code }}' then cast({{ parameter }} as double) end,
                            {% endfor %}
                            {{ threshold }}
                        ) as {{ threshold }}{{ ',' if not loop.last }}
                    {% endfor %}
                from {{ schema }}.dim_relationship_types
            )
        {% endset %}
        create or replace macro {{ schema }}.relationships({{ parameters | join(', ') }}) as table
        {{ classify_relationships(schema ~ '.fct_meetings', schema ~ '.dim_proximity_devices', types) }}
    {% endif %}
{% endmacro %}

{# What each period of each incremental model was built from. One transaction can write only one
   file, so each database keeps the state of its own models. A row with no period holds the
   fingerprint of the model's own definition. #}

{% macro create_period_state(database) %}
    create schema if not exists "{{ database }}".state;
    create table if not exists {{ copresence.period_state(database) }} (
        model varchar, period timestamp, fingerprint varchar, row_count bigint, is_tested boolean
    );
{% endmacro %}


{% macro period_state(database) -%}
    "{{ database }}".state.periods
{%- endmacro %}


{# The periods in which an incremental model has rows: period, fingerprint and row_count. #}
{% macro built_periods(relation) -%}
    (
        select period, fingerprint, row_count
        from {{ copresence.period_state(relation.database) }}
        where model = '{{ relation.identifier }}' and row_count > 0
    )
{%- endmacro %}


{# For tests: all of `relation`, or in a routine run only the periods built since the last
   publication. `like` takes the periods from another model, to compare a model with its input. #}
{% macro untested(relation, before=0, after=0, like=none, column=none) %}
    {% set model = like or relation %}
    {% set node = copresence.is_routine_run() and graph.nodes.get('model.copresence.' ~ model.identifier) %}
    {% if not node or not copresence.is_built_by_period(node) %}
        {{ return(relation) }}
    {% endif %}
    {% set period = copresence.period_of(node.config) %}
    {% set periods = run_query(
        'select period from ' ~ copresence.period_state(model.database)
        ~ " where model = '" ~ model.identifier ~ "' and not is_tested order by period"
    ).columns[0].values() %}
    {% set condition = periods and copresence.in_periods(
        column or period.column, periods, period.grain, before, after
    ) %}
    {{ return('(select * from ' ~ relation ~ ' where ' ~ (condition or 'false') ~ ')') }}
{% endmacro %}

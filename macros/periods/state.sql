{# What each period of each incremental model was built from. A row with no period holds the
   fingerprint of the model's own definition. `content` is a fingerprint of the period's rows, for
   models that keep one. #}

{% macro period_state(relation) -%}
    {{ adapter.dispatch('period_state', 'copresence')(relation) }}
{%- endmacro %}


{# The periods in which an incremental model has rows: period, fingerprint and row_count. #}
{% macro built_periods(relation) -%}
    (
        select period, coalesce(content, fingerprint) as fingerprint, row_count
        from {{ copresence.period_state(relation) }}
        where row_count > 0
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
        'select period from ' ~ copresence.period_state(model)
        ~ ' where period is not null and not is_tested order by period'
    ).columns[0].values() %}
    {% set condition = periods and copresence.in_periods(
        column or period.column, periods, period.grain, before, after
    ) %}
    {{ return('(select * from ' ~ relation ~ ' where ' ~ (condition or 'false') ~ ')') }}
{% endmacro %}

{# How a model with the changed_periods strategy says what each of its days (or hours) reads.
   Each macro renders as plain SQL over all history, plus a comment that the strategy replaces
   with a filter, so the compiled model also runs as it is. See docs/architecture.md. #}

{# The rows of `relation` in the periods being built, and in `before` and `after` periods around.

   column   Its period column, if that is not named like the model's.
   changes  Relations that stand in for it when telling what has changed, because it is too large
            to hash: incremental models, or small ones with the columns period and row_count.
   changes_where  A condition on those small ones, where they also list what the model does not read.
   near     A stored timestamp within a day of the period, to skip blocks when that is computed. #}
{% macro by_period(relation, before=0, after=0, column=none, changes=[], near=none, changes_where=none) -%}
    {%- set read = {
        'relation': relation | string,
        'before': before,
        'after': after,
        'column': column,
        'changes': changes | map('string') | list,
        'changes_where': changes_where,
        'near': near,
    } -%}
    (select * from {{ relation }} where /*by_period {{ tojson(read) }}*/ true)
{%- endmacro %}


{# A relation that only gains rows, and whose row for a key depends on its SQL and seeds alone.
   New rows then restate nothing. Any input without either macro is hashed whole. #}
{% macro lookup(relation) -%}
    {{ relation }} /*lookup {{ tojson({'relation': relation | string}) }}*/
{%- endmacro %}


{# Splits a compiled model at these comments: SQL, declaration, SQL, declaration, SQL. #}
{% macro split_at_period_reads(sql) %}
    {{ return(modules.re.split('/\\*by_period (\\{.*?\\})\\*/ true', sql)) }}
{% endmacro %}


{% macro period_of(node_config) %}
    {% set meta = node_config.get('meta') or {} %}
    {{ return({
        'column': meta.get('period_column', 'local_date'),
        'grain': meta.get('period_grain', 'day'),
        'rows_per_batch': meta.get('rows_per_batch', 3000000),
        'fingerprints_rows': meta.get('fingerprint_rows', false),
    }) }}
{% endmacro %}


{% macro is_built_by_period(node) %}
    {{ return(
        node.config.get('materialized') == 'incremental'
        and node.config.get('incremental_strategy') == 'changed_periods'
    ) }}
{% endmacro %}


{# True for `periods` (sorted datetimes) and their neighbours. Literal ranges let a scan skip blocks. #}
{% macro in_periods(column, periods, grain, before=0, after=0) %}
    {% set step = modules.datetime.timedelta(hours=24 if grain == 'day' else 1) %}
    {% set spelling = "date '%Y-%m-%d'" if grain == 'day' else "timestamp '%Y-%m-%d %H:%M:%S'" %}
    {% set ranges = [] %}
    {% for period in periods %}
        {% set start = period - step * before %}
        {% if ranges and start <= ranges[-1][1] %}
            {% set start = ranges.pop()[0] %}
        {% endif %}
        {% do ranges.append((start, period + step * (after + 1))) %}
    {% endfor %}
    {% set tests = [] %}
    {% for start, end in [(ranges[0][0], ranges[-1][1])] + (ranges if ranges | length > 1 else []) %}
        {% do tests.append(
            column ~ ' >= ' ~ start.strftime(spelling) ~ ' and ' ~ column ~ ' < ' ~ end.strftime(spelling)
        ) %}
    {% endfor %}
    {{ return('(' ~ tests[0] ~ (' and (' ~ tests[1:] | join(' or ') ~ ')' if tests[1:] else '') ~ ')') }}
{% endmacro %}

{# Trino commits each statement alone, and of two that delete from one table at once, one fails. So
   the state is a log, in which a period's latest entry counts. A period is marked unfinished before
   its rows are touched, which has the next build replace it whatever its inputs are by then. #}

{% macro period_log() -%}
    "{{ target.database }}".state.period_log
{%- endmacro %}


{% macro create_period_log() %}
    create schema if not exists "{{ target.database }}".state;
    create table if not exists {{ copresence.period_log() }} (
        model varchar, period timestamp(6), fingerprint varchar, row_count bigint, is_tested boolean,
        content varchar, entry bigint
    );
    -- A new definition voids the model's earlier entries, and an entry with no fingerprint its period.
    create or replace view "{{ target.database }}".state.periods as
    select model, period, fingerprint, row_count, is_tested, content, entry
    from (
        select
            *,
            max(entry) over (partition by model, period) as latest,
            max(if(period is null, entry)) over (partition by model) as defined
        from {{ copresence.period_log() }}
    )
    where entry = latest and entry >= defined and fingerprint is not null;
{% endmacro %}


{% macro append_to_period_log(name, rows) %}
    insert into {{ copresence.period_log() }}
    select *, (select coalesce(max(entry), 0) + 1 from {{ copresence.period_log() }} where model = '{{ name }}')
    from ({{ rows }});
{% endmacro %}


{% macro log_definition(name, definition) %}
    {{ copresence.append_to_period_log(name, "values ('" ~ name ~ "', null, '" ~ definition ~ "', 0, true, null)") }}
{% endmacro %}


{% macro trino__reset_periods(table, existing, period, definition) %}
    {% set columns = copresence.contract_columns(described=true) %}
    {{ copresence.log_definition(this.identifier, 'unfinished') }}
    {% if existing and not existing.is_table %} drop view {{ existing }}; {% endif %}
    create or replace table {{ table }} {{ '(' ~ columns | join(', ') ~ ')' if columns }}
    comment {{ copresence.quoted(model.description) }}
    with (partitioning = array['{{ period.column if period.grain == 'day' else 'day(' ~ period.column ~ ')' }}'])
    {{ 'as select * from (\n' ~ sql ~ '\n) with no data' if not columns }};
    {{ copresence.log_definition(this.identifier, definition) }}
{% endmacro %}


{# A cluster takes larger batches than one machine, but writes at most 100 partitions at once. #}
{% macro trino__period_batches(changed, rows_per_batch) %}
    {% set batches = [] %}
    {% for batch in copresence.default__period_batches(changed, 20 * rows_per_batch) %}
        {% set days = [] %}
        {% for row in batch %}
            {% if row.period.date() not in days %}
                {% do batches.append([]) if days | length is divisibleby 90 %}
                {% do days.append(row.period.date()) %}
            {% endif %}
            {% do batches[-1].append(row) %}
        {% endfor %}
    {% endfor %}
    {{ return(batches) }}
{% endmacro %}


{% macro trino__replace_periods(table, period, batch) %}
    {% set wanted = batch | selectattr('fingerprint') | list %}
    {% set marks %}
        values
        {% for row in batch -%}
            ('{{ this.identifier }}', timestamp '{{ row.period }}', 'unfinished', 0, false, null){{ ',' if not loop.last }}
        {%- endfor %}
    {% endset %}
    {{ copresence.append_to_period_log(this.identifier, marks) }}
    {% if batch | selectattr('was_built') | list %}
        delete from {{ table }} where {{ copresence.in_batch(period.column, period, batch) }};
    {% endif %}
    {% if wanted %}
        insert into {{ table }} {{ copresence.in_contract_types(copresence.rows_of_batch(period, wanted)) }};
    {% endif %}
    {{ copresence.append_to_period_log(this.identifier, copresence.state_of_batch(table, period, batch)) }}
{% endmacro %}

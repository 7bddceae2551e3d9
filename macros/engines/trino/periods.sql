{# Trino commits each statement alone. So a period is marked unfinished before its rows are touched,
   which has the next build replace it whatever its inputs are by then. Each model keeps its state in
   a table of its own, because of two statements that change one table at once, one fails. #}

{% macro state_table(name) -%}
    "{{ target.database }}".state."{{ name }}"
{%- endmacro %}


{# A period is tested once a publication has followed the one under which it was built. #}
{% macro trino__period_state(relation) -%}
    (
        select *, publication != (select id from {{ copresence.state_table('_publication') }}) as is_tested
        from {{ copresence.state_table(relation.identifier) }}
    )
{%- endmacro %}


{% macro trino__has_period_state(relation) %}
    {{ return(adapter.get_relation(target.database, 'state', relation.identifier) is not none) }}
{% endmacro %}


{% macro trino__reset_periods(table, existing, period, definition) %}
    {% set columns, state = copresence.contract_columns(described=true), copresence.state_table(this.identifier) %}
    drop table if exists {{ state }};
    {% if existing and not existing.is_table %} drop view {{ existing }}; {% endif %}
    create or replace table {{ table }} {{ '(' ~ columns | join(', ') ~ ')' if columns }}
    comment {{ copresence.quoted(model.description) }}
    with (
        {{ copresence.same_location(table) ~ ',' if existing and existing.is_table }}
        partitioning = array['{{ period.column if period.grain == 'day' else 'day(' ~ period.column ~ ')' }}']
    )
    {{ 'as select * from (\n' ~ sql ~ '\n) with no data' if not columns }};
    create table {{ state }} (period, fingerprint, row_count, content, publication) as
    values (cast(null as timestamp(6)), '{{ definition }}', bigint '0', cast(null as varchar), '');
{% endmacro %}


{# Only whole partitions are deleted. Deleting less would leave the rows in their files, beside a
   list of those that are gone, which the published file could not follow. #}
{% macro trino__periods_to_replace(compared) %}
    select * from (
        select *, bool_or(has_changed and was_built) over (partition by cast(period as date)) as is_day_replaced
        from {{ compared }}
    )
    where has_changed or is_day_replaced
{% endmacro %}


{# A cluster takes larger batches than one machine, but writes at most 100 partitions at once. #}
{% macro trino__period_batches(changed, rows_per_batch) %}
    {% set days = {} %}
    {% for row in changed %}
        {% do days.setdefault(row.period.date(), []).append(row) %}
    {% endfor %}
    {% set sizes = [] %}
    {% for rows in days.values() %}
        {% do sizes.append({'rows': rows, 'input_rows': rows | sum(attribute='input_rows')}) %}
    {% endfor %}
    {% set batches = [] %}
    {% for batch in copresence.default__period_batches(sizes, 20 * rows_per_batch, most_periods=90) %}
        {% do batches.append(batch | sum(attribute='rows', start=[])) %}
    {% endfor %}
    {{ return(batches) }}
{% endmacro %}


{% macro trino__replace_periods(table, period, batch) %}
    {% set wanted = batch | selectattr('fingerprint') | list %}
    {% set days = [] %}
    {% for row in batch if row.is_day_replaced %}
        {% do days.append(row.period.replace(hour=0)) %}
    {% endfor %}
    {% set marks %}
        values
        {% for row in batch -%}
            (timestamp '{{ row.period }}', 'unfinished', 0, null){{ ',' if not loop.last }}
        {%- endfor %}
    {% endset %}

    {{ copresence.replace_state(period, batch, marks) }}
    {% if days %}
        delete from {{ table }} where {{ copresence.in_periods(period.column, days, 'day') }};
    {% endif %}
    {% if wanted %}
        insert into {{ table }} {{ copresence.in_contract_types(copresence.rows_of_batch(period, wanted)) }};
    {% endif %}
    {{ copresence.replace_state(period, batch, wanted and copresence.state_of_batch(table, period, wanted)) }}
{% endmacro %}


{% macro replace_state(period, batch, rows) %}
    {% set state = copresence.state_table(this.identifier) %}
    create or replace table {{ state }} with ({{ copresence.same_location(state) }}) as
    select * from {{ state }} where period is null or not {{ copresence.in_batch('period', period, batch) }}
    {% if rows %}
        union all select * from ({{ rows }}) cross join {{ copresence.state_table('_publication') }}
    {% endif %};
{% endmacro %}

{# On DuckDB, a batch's rows and fingerprints commit together. #}

{% macro period_states(database) -%}
    "{{ database }}".state.periods
{%- endmacro %}


{% macro default__period_state(relation) -%}
    (select * from {{ copresence.period_states(relation.database) }} where model = '{{ relation.identifier }}')
{%- endmacro %}


{% macro default__has_period_state(relation) %}
    {{ return(true) }}
{% endmacro %}


{% macro default__periods_to_replace(compared) %}
    select * from {{ compared }} where has_changed
{% endmacro %}


{% macro default__reset_periods(table, existing, period, definition) %}
    {% set columns, state = copresence.contract_columns(), copresence.period_states(this.database) %}
    {% if existing %} drop {{ existing.type }} if exists {{ existing }}; {% endif %}
    create table {{ table }}
    {{ '(' ~ columns | join(', ') ~ ')' if columns else 'as select * from (\n' ~ sql ~ '\n) limit 0' }};
    delete from {{ state }} where model = '{{ this.identifier }}';
    insert into {{ state }} values ('{{ this.identifier }}', null, '{{ definition }}', 0, true, null);
{% endmacro %}


{% macro default__replace_periods(table, period, batch) %}
    {% set state = copresence.period_states(this.database) %}
    {% set wanted = batch | selectattr('fingerprint') | list %}
    delete from {{ table }} where {{ copresence.in_batch(period.column, period, batch) }};
    delete from {{ state }}
    where model = '{{ this.identifier }}' and {{ copresence.in_batch('period', period, batch) }};
    {% if wanted %}
        insert into {{ table }} by name {{ copresence.rows_of_batch(period, wanted) }};
        insert into {{ state }} by name
        select *, '{{ this.identifier }}' as model, false as is_tested
        from ({{ copresence.state_of_batch(table, period, wanted) }});
    {% endif %}
{% endmacro %}


{# One transaction can write only one file, so each database keeps the state of its own models. #}
{% macro create_period_state(database) %}
    create schema if not exists "{{ database }}".state;
    create table if not exists {{ copresence.period_states(database) }} (
        model varchar, period timestamp, fingerprint varchar, row_count bigint, is_tested boolean
    );
    alter table {{ copresence.period_states(database) }} add column if not exists content varchar;
{% endmacro %}

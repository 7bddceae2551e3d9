{# The changed_periods strategy. It replaces every day (or hour) whose fingerprint differs from
   the stored one, emptied ones included, in batches that bound memory. A batch's rows and
   fingerprints commit together, so the next build finishes an interrupted one. #}
{% macro replace_changed_periods() %}
    {% set table = this.incorporate(type='table') %}
    {% set period = copresence.period_of(model.config) %}
    {% set state = copresence.period_state(this.database) %}

    {{ run_hooks(pre_hooks, inside_transaction=false) }}
    {% do write(sql) %}
    {% if not copresence.is_routine_run() %}
        {% do copresence.reset_if_redefined(table, state) %}
    {% endif %}
    {{ run_hooks(pre_hooks, inside_transaction=true) }}

    {% set changed = run_query(copresence.changed_periods_query(sql, period)).rows %}
    {% for batch in copresence.period_batches(changed, period.rows_per_batch) %}
        {% call statement('replace_periods') %}
            {{ copresence.replace_periods(table, state, period, batch) }}
        {% endcall %}
        {% do adapter.commit() %}
    {% endfor %}

    {% set comments = '' if copresence.is_routine_run() else copresence.comment_statements(table) | trim %}
    {% if post_hooks or comments %}
        {% call statement('comments') %} {{ comments or 'select 1' }} {% endcall %}
        {{ run_hooks(post_hooks, inside_transaction=true) }}
        {% do adapter.commit() %}
    {% endif %}
    {{ run_hooks(post_hooks, inside_transaction=false) }}

    {% set message = 'replaced ' ~ changed | length ~ ' ' ~ period.grain ~ '(s)' %}
    {% do store_raw_result('main', message=message, code='OK', rows_affected=none) %}
    {{ return({'relations': [table]}) }}
{% endmacro %}


{# Starts from an empty table on the first build, on --full-refresh, and when the model changes. #}
{% macro reset_if_redefined(table, state) %}
    {% set columns = copresence.contract_columns() %}
    {% set shape = columns or run_query('describe ' ~ sql).rows | map('join', ' ') | list %}
    {% set definition = local_md5(sql ~ shape | join(',')) %}
    {% set existing = load_cached_relation(this) %}
    {% set is_current = existing and existing.is_table and not should_full_refresh() and run_query(
        'select 1 from ' ~ state ~ " where model = '" ~ this.identifier
        ~ "' and period is null and fingerprint = '" ~ definition ~ "'"
    ).rows %}
    {% if not is_current %}
        {% if columns %}
            {% do get_assert_columns_equivalent(sql) %}
        {% endif %}
        {% call statement('reset') %}
            {% if existing %} drop {{ existing.type }} if exists {{ existing }}; {% endif %}
            create table {{ table }}
            {{ '(' ~ columns | join(', ') ~ ')' if columns else 'as select * from (\n' ~ sql ~ '\n) limit 0' }};
            delete from {{ state }} where model = '{{ this.identifier }}';
            insert into {{ state }} values ('{{ this.identifier }}', null, '{{ definition }}', 0, true);
        {% endcall %}
        {% do adapter.commit() %}
    {% endif %}
{% endmacro %}


{% macro period_batches(changed, rows_per_batch) %}
    {% set batches = [] %}
    {% set batch = namespace(rows=0) %}
    {% for row in changed %}
        {% if loop.first or batch.rows + row.input_rows > rows_per_batch or batches[-1] | length >= 2000 %}
            {% do batches.append([]) %}
            {% set batch.rows = 0 %}
        {% endif %}
        {% do batches[-1].append(row) %}
        {% set batch.rows = batch.rows + row.input_rows %}
    {% endfor %}
    {{ return(batches) }}
{% endmacro %}


{% macro replace_periods(table, state, period, batch) %}
    {% set periods = batch | map(attribute='period') | list %}
    {% set in_batch = copresence.in_periods(period.column, periods, period.grain) %}
    {% set wanted = batch | selectattr('fingerprint') | list %}

    delete from {{ table }} where {{ in_batch }};
    delete from {{ state }}
    where model = '{{ this.identifier }}' and {{ copresence.in_periods('period', periods, period.grain) }};

    {% if wanted %}
        insert into {{ table }} by name
        select * from (
            {{ copresence.limited_to_periods(sql, periods, period) }}
        )
        where {{ in_batch }};

        insert into {{ state }}
        select '{{ this.identifier }}', period, fingerprint, coalesce(row_count, 0), false
        from (
            values
            {% for row in wanted -%}
                (timestamp '{{ row.period }}', '{{ row.fingerprint }}'){{ ',' if not loop.last }}
            {%- endfor %}
        ) as wanted (period, fingerprint)
        left join (
            select date_trunc('{{ period.grain }}', cast(period as timestamp)) as period, sum(n) as row_count
            from (select {{ period.column }} as period, count(*) as n from {{ table }} where {{ in_batch }} group by 1)
            group by 1
        ) using (period);
    {% endif %}
{% endmacro %}


{% macro limited_to_periods(sql, periods, period) -%}
    {%- for piece in copresence.split_at_period_reads(sql) -%}
        {%- if loop.index is odd -%}
            {{ piece }}
        {%- else -%}
            {%- set read = fromjson(piece) -%}
            {{ copresence.in_periods(read.column or period.column, periods, period.grain, read.before, read.after) }}
            {%- if read.near %}
                {%- set day = 1 if period.grain == 'day' else 24 %}
                and {{ copresence.in_periods(read.near, periods, period.grain, read.before + day, read.after + day) }}
            {%- endif -%}
        {%- endif -%}
    {%- endfor -%}
{%- endmacro %}

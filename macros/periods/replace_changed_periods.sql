{# The changed_periods strategy. It replaces every day (or hour) whose fingerprint differs from
   the stored one, emptied ones included, in batches that bound memory. The next build finishes an
   interrupted one. How an engine writes rows and fingerprints is in macros/engines. #}
{% macro replace_changed_periods() %}
    {% set table = this.incorporate(type='table') %}
    {% set period = copresence.period_of(model.config) %}

    {{ run_hooks(pre_hooks, inside_transaction=false) }}
    {% do write(sql) %}
    {% if not copresence.is_routine_run() %}
        {% do copresence.reset_if_redefined(table, period) %}
    {% endif %}
    {{ run_hooks(pre_hooks, inside_transaction=true) }}

    {% set changed = run_query(copresence.changed_periods_query(sql, period)).rows %}
    {% for batch in adapter.dispatch('period_batches', 'copresence')(changed, period.rows_per_batch) %}
        {% call statement('replace_periods') %}
            {{ adapter.dispatch('replace_periods', 'copresence')(table, period, batch) }}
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
{% macro reset_if_redefined(table, period) %}
    {% set columns = copresence.contract_columns() %}
    {% set shape = columns or get_column_schema_from_query(get_empty_subquery_sql(sql)) | map('string') %}
    {% set definition = local_md5(sql ~ shape | join(',')) %}
    {% set existing = load_cached_relation(this) %}
    {% set is_current = existing and existing.is_table and not should_full_refresh()
        and adapter.dispatch('has_period_state', 'copresence')(this)
        and run_query(
            'select 1 from ' ~ copresence.period_state(this)
            ~ " where period is null and fingerprint = '" ~ definition ~ "'"
        ).rows %}
    {% if not is_current %}
        {% do copresence.check_contract() %}
        {% call statement('reset') %}
            {{ adapter.dispatch('reset_periods', 'copresence')(table, existing, period, definition) }}
        {% endcall %}
        {% do adapter.commit() %}
    {% endif %}
{% endmacro %}


{% macro default__period_batches(changed, rows_per_batch, most_periods=2000) %}
    {% set batches = [] %}
    {% set batch = namespace(rows=0) %}
    {% for row in changed %}
        {% if loop.first or batch.rows + row.input_rows > rows_per_batch or batches[-1] | length >= most_periods %}
            {% do batches.append([]) %}
            {% set batch.rows = 0 %}
        {% endif %}
        {% do batches[-1].append(row) %}
        {% set batch.rows = batch.rows + row.input_rows %}
    {% endfor %}
    {{ return(batches) }}
{% endmacro %}


{% macro in_batch(column, period, batch) %}
    {{ return(copresence.in_periods(column, batch | map(attribute='period') | list, period.grain)) }}
{% endmacro %}


{# The current model's rows in the batch, from its inputs in and around those periods only. #}
{% macro rows_of_batch(period, batch) -%}
    {%- set periods = batch | map(attribute='period') | list -%}
    select * from (
    {% for piece in copresence.split_at_period_reads(sql) -%}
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
    {%- endfor %}
    )
    where {{ copresence.in_batch(period.column, period, batch) }}
{%- endmacro %}


{# The state of the batch's periods once their rows are in `table`. #}
{% macro state_of_batch(table, period, batch) -%}
    select period, fingerprint, coalesce(row_count, 0) as row_count, content
    from (
        values
        {% for row in batch -%}
            (timestamp '{{ row.period }}', '{{ row.fingerprint }}'){{ ',' if not loop.last }}
        {%- endfor %}
    ) as wanted (period, fingerprint)
    left join (
        select cast(period as timestamp(6)) as period, row_count, content
        from (
            select
                {{ period.column if period.grain == 'day' else "date_trunc('hour', " ~ period.column ~ ')' }} as period,
                count(*) as row_count,
                {{ copresence.rows_fingerprint('whole_row') if period.fingerprints_rows else 'cast(null as varchar)' }}
                    as content
            from {{ table }} as whole_row
            where {{ copresence.in_batch(period.column, period, batch) }}
            group by 1
        )
    ) using (period)
{%- endmacro %}

{# A period's fingerprint covers the model's compiled SQL (so its settings and macros), the SQL of
   the views that it reads, the inputs that it reads whole, and its inputs in that period. #}

{# The periods to replace, in order: period, fingerprint (null if emptied) and input_rows. #}
{% macro changed_periods_query(sql, period) %}
    {% set parents = copresence.parents_by_relation(model) %}
    {% set reads = copresence.split_at_period_reads(sql)[1::2] | unique | list %}
    {% set declared = [] %}
    {% for lookup in modules.re.findall('/\\*lookup (\\{.*?\\})\\*/', sql) %}
        {% do declared.append(fromjson(lookup).relation) %}
    {% endfor %}
    {% if not reads %}
        {% do exceptions.raise_compiler_error(this.identifier ~ ' must read an input with by_period().') %}
    {% endif %}

    with views as materialized (
        select database_name, schema_name, view_name, md5(sql) as sql from duckdb_views()
    ),

    period_inputs as (
        {% for text in reads %}
            {% set read = fromjson(text) %}
            {% set read_number = loop.index %}
            {% do declared.extend([read.relation] + read.changes) %}
            {% for name in read.changes or [read.relation] %}
                {{ 'union all' if read_number > 1 or not loop.first }}
                select
                    period + interval (shift) {{ period.grain }} as period,
                    concat_ws(' ', {{ read_number }}, {{ loop.index }}, shift, fingerprint) as input,
                    case when shift = 0 then row_count else 0 end as row_count
                from {{ copresence.period_fingerprints(
                    parents[name], none if read.changes else read.column or period.column, period.grain,
                    read.changes_where
                ) }}
                cross join generate_series({{ -read.after }}, {{ read.before }}) as shifts (shift)
            {% endfor %}
        {% endfor %}
    ),

    whole_inputs as (
        select '{{ local_md5(sql) }}' as input
        {% for name, parent in parents.items() %}
            {% for query in copresence.definition_fingerprints(parent) if name in declared %}
                union all {{ query }}
            {% endfor %}
            {% if name not in declared %}
                union all {{ copresence.content_fingerprint(parent) }}
            {% endif %}
        {% endfor %}
    ),

    wanted as (
        select
            period,
            md5(
                (select string_agg(input, ',' order by input) from whole_inputs)
                || string_agg(input, ',' order by input)
            ) as fingerprint,
            cast(sum(row_count) as bigint) as input_rows
        from period_inputs
        where period is not null
        group by period
    ),

    built as (
        select period, fingerprint
        from {{ copresence.period_state(this.database) }}
        where model = '{{ this.identifier }}' and period is not null
    )

    select period, wanted.fingerprint, coalesce(wanted.input_rows, 0) as input_rows
    from wanted
    full join built using (period)
    where wanted.fingerprint is distinct from built.fingerprint
    order by period
{% endmacro %}


{# An ephemeral parent is part of the model's SQL, so its parents count as the model's own. #}
{% macro parents_by_relation(node) %}
    {% set parents = {} %}
    {% for id in node.depends_on.nodes %}
        {% set parent = graph.nodes.get(id) or graph.sources[id] %}
        {% if parent.config.get('materialized') == 'ephemeral' %}
            {% do parents.update(copresence.parents_by_relation(parent)) %}
        {% else %}
            {% do parents.update({parent.relation_name: parent}) %}
        {% endif %}
    {% endfor %}
    {{ return(parents) }}
{% endmacro %}


{# Without a `column`, the node lists changes, in columns named period and row_count. #}
{% macro period_fingerprints(node, column, grain, condition) %}
    {% if copresence.is_built_by_period(node) %}
        {% if copresence.period_of(node.config).grain != grain %}
            {% do exceptions.raise_compiler_error(
                node.name ~ ' has another grain than ' ~ this.identifier
                ~ '. Give by_period() a view that maps its built_periods() as `changes`.'
            ) %}
        {% endif %}
        {{ copresence.built_periods({'database': node.database, 'identifier': node.alias}) }}
    {% else %}
        (
            select
                date_trunc('{{ grain }}', cast({{ column or 'period' }} as timestamp)) as period,
                sum(hash(whole_row)) as fingerprint,
                {{ 'count(*)' if column else 'sum(row_count)' }} as row_count
            from {{ node.relation_name }} as whole_row
            where {{ condition or 'true' }}
            group by 1
        )
    {% endif %}
{% endmacro %}


{% macro content_fingerprint(node) %}
    select concat('{{ node.name }} ', sum(hash(whole_row)))
    {% if copresence.is_built_by_period(node) %}
        from {{ copresence.built_periods({'database': node.database, 'identifier': node.alias}) }} as whole_row
    {% else %}
        from {{ node.relation_name }} as whole_row
    {% endif %}
{% endmacro %}


{# The SQL of a view and of the views below it, and the seeds that they read. #}
{% macro definition_fingerprints(node) %}
    {% set queries = [] %}
    {% if node.resource_type == 'seed' %}
        {% do queries.append(copresence.content_fingerprint(node)) %}
    {% elif node.config.get('materialized') == 'view' %}
        {% do queries.append(
            "select sql from views where (database_name, schema_name, view_name) = ('"
            ~ [node.database, node.schema, node.alias] | join("', '") ~ "')"
        ) %}
        {% for parent in copresence.parents_by_relation(node).values() %}
            {% do queries.extend(copresence.definition_fingerprints(parent)) %}
        {% endfor %}
    {% endif %}
    {{ return(queries) }}
{% endmacro %}

{# A period's fingerprint covers the model's compiled SQL (so its settings and macros), the SQL of
   the views that it reads, the inputs that it reads whole, and its inputs in that period. #}

{# The periods to replace, in order: period, fingerprint (null if emptied), input_rows and was_built. #}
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

    {# Several reads often share one list of changes. #}
    {% set inputs = [] %}
    {% for text in reads %}
        {% set read = fromjson(text) %}
        {% do declared.extend([read.relation] + read.changes) %}
        {% for name in read.changes or [read.relation] %}
            {% do inputs.append((
                copresence.period_fingerprints(
                    parents[name], none if read.changes else read.column or period.column, period.grain,
                    read.changes_where
                ),
                range(-read.after, read.before + 1) | join('), (')
            )) %}
        {% endfor %}
    {% endfor %}

    with period_inputs as (
        {% for fingerprints, shifts in inputs | unique(case_sensitive=true) %}
            {{ 'union all' if not loop.first }}
            select
                period + shift * interval '1' {{ period.grain }} as period,
                '{{ loop.index }} ' || cast(shift as varchar) || ' ' || fingerprint as input,
                case when shift = 0 then row_count else 0 end as row_count
            from {{ fingerprints }}
            cross join (values ({{ shifts }})) as shifts (shift)
        {% endfor %}
    ),

    whole_inputs as (
        select '{{ local_md5(sql) }}' as input
        {% set views, contents = {}, {} %}
        {% for name, parent in parents.items() %}
            {% if name in declared %}
                {% do copresence.collect_definition(parent, views, contents) %}
            {% else %}
                {% do contents.update({name: parent}) %}
            {% endif %}
        {% endfor %}
        {% for node in contents.values() %}
            union all {{ copresence.content_fingerprint(node) }}
        {% endfor %}
        {% if views %}
            union all {{ copresence.view_definitions(views.values() | list) }}
        {% endif %}
    ),

    wanted as (
        select
            period,
            {% set all_inputs = copresence.joined_lines('input', 'input') %}
            {{ copresence.sha256_hex(
                '(select ' ~ copresence.sha256_hex(all_inputs) ~ ' from whole_inputs) || ' ~ all_inputs
            ) }} as fingerprint,
            cast(sum(row_count) as bigint) as input_rows
        from period_inputs
        where period is not null
        group by period
    ),

    built as (
        select period, fingerprint
        from {{ copresence.period_state(this) }}
        where period is not null
    ),

    compared as (
        select
            period,
            wanted.fingerprint,
            coalesce(wanted.input_rows, 0) as input_rows,
            built.fingerprint is not null as was_built,
            wanted.fingerprint is distinct from built.fingerprint as has_changed
        from wanted
        full join built using (period)
    )

    {{ adapter.dispatch('periods_to_replace', 'copresence')('compared') }}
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
                date_trunc('{{ grain }}', cast({{ column or 'period' }} as timestamp(6))) as period,
                {{ copresence.rows_fingerprint('whole_row') }} as fingerprint,
                {{ 'count(*)' if column else 'sum(row_count)' }} as row_count
            from {{ node.relation_name }} as whole_row
            where {{ condition or 'true' }}
            group by 1
        )
    {% endif %}
{% endmacro %}


{% macro content_fingerprint(node) %}
    select '{{ node.name }} ' || coalesce({{ copresence.rows_fingerprint('whole_row') }}, '')
    {% if copresence.is_built_by_period(node) %}
        from {{ copresence.built_periods({'database': node.database, 'identifier': node.alias}) }} as whole_row
    {% else %}
        from {{ node.relation_name }} as whole_row
    {% endif %}
{% endmacro %}


{# Adds a view and the views below it to `views`, and the seeds that they read to `contents`. #}
{% macro collect_definition(node, views, contents) %}
    {% if node.resource_type == 'seed' or copresence.is_landed(node) %}
        {% do contents.update({node.relation_name: node}) %}
    {% elif node.config.get('materialized') == 'view' and node.relation_name not in views %}
        {% do views.update({node.relation_name: node}) %}
        {% for parent in copresence.parents_by_relation(node).values() %}
            {% do copresence.collect_definition(parent, views, contents) %}
        {% endfor %}
    {% endif %}
{% endmacro %}

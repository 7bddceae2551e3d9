{% macro trino__create_or_replace(relation, sql) %}
    create or replace {{ relation.type }} {{ relation }}
    comment {{ copresence.quoted(model.description) }}
    {% set existing = load_cached_relation(relation) %}
    {% if relation.is_table and existing and existing.is_table %}
        with ({{ copresence.same_location(relation) }})
    {% endif %}
    as {{ copresence.in_contract_types(sql) }}
{% endmacro %}


{# Trino would give a replaced table a new folder, and never clean the old one of withdrawn rows. #}
{% macro same_location(table) %}
    {% set definition = run_query('show create table ' ~ table).rows[0][0] %}
    {{ return(modules.re.findall("(?m)^ +(location = '.*'),?$", definition)[-1]) }}
{% endmacro %}


{# Iceberg has no small integers, and a plain `timestamp` would drop microseconds. #}
{% macro trino__stored_type(data_type) %}
    {{ return({'smallint': 'integer', 'timestamp': 'timestamp(6)'}.get(data_type, data_type)) }}
{% endmacro %}


{% macro in_contract_types(sql) -%}
    select
        {% for column in model.columns.values() if config.get('contract').enforced %}
            cast("{{ column.name }}" as {{ copresence.stored_type(column.data_type) }}) as "{{ column.name }}"
            {{- ',' if not loop.last }}
        {% else %}
            *
        {% endfor %}
    from (
        {{ sql }}
    )
{%- endmacro %}


{% macro trino__view_definitions(nodes) %}
    select view_definition from "{{ target.database }}".information_schema.views
    where table_schema in ('{{ nodes | map(attribute='schema') | unique | join("', '") }}')
        and table_name in ('{{ nodes | map(attribute='alias') | join("', '") }}')
{% endmacro %}


{# Each comment would be a commit, so descriptions are written when a table is created. #}
{% macro trino__comment_statements(relation) %}{% endmacro %}


{# Seeds, and models with `meta.built_locally`, come from files or from Python. `copresence run`
   builds them with DuckDB and lands them beside the raw tables. #}
{% macro is_landed(node) %}
    {% set meta = node.config.get('meta') or {} %}
    {{ return(target.type == 'trino' and (meta.get('seed_key') or meta.get('built_locally'))) }}
{% endmacro %}


{% macro view_of_landed() %}
    {% set view = this.incorporate(type='view') %}
    {% if not env_var('COPRESENCE_IS_CHILD', '') %}
        {% do copresence.check_is_as_landed() %}
    {% endif %}
    {% call statement('main') %}
        create or replace view {{ view }} comment '{{ model.checksum.checksum }}' as
        select * from "{{ target.database }}_raw".built."{{ this.identifier }}"
    {% endcall %}
    {% if model.resource_type == 'seed' %}
        {% do store_result('agate_table', response='OK', agate_table=load_result('main').table) %}
    {% endif %}
    {{ return({'relations': [view]}) }}
{% endmacro %}


{# Plain dbt lands nothing, so it must not pass an edited seed off as loaded. #}
{% macro check_is_as_landed() %}
    {% set query %}
        select 1 from system.metadata.table_comments
        where catalog_name = '{{ target.database | lower }}' and schema_name = '{{ this.schema }}'
            and table_name = '{{ this.identifier }}' and comment = '{{ model.checksum.checksum }}'
    {% endset %}
    {% if not run_query(query).rows %}
        {% do exceptions.raise_compiler_error(
            model.original_file_path ~ ' has changed since it was landed. Run `copresence run`.'
        ) %}
    {% endif %}
{% endmacro %}

{# Checks the seeds, applies the resource limits, and makes the tables that dbt reads but does not
   build, so that an empty site builds too. #}
{% macro default__prepare_engine() %}
    {% if not copresence.is_routine_run() %}
        {% do copresence.check_format_version() %}
    {% endif %}
    {% set statements %}
        set global preserve_insertion_order = false;
        {% for option, variable in [
            ('memory_limit', 'COPRESENCE_MEMORY_LIMIT'),
            ('threads', 'COPRESENCE_THREADS'),
            ('temp_directory', 'COPRESENCE_SPILL_DIR'),
        ] if env_var(variable, '') %}
            set global {{ option }} = {{ copresence.quoted(env_var(variable)) }};
        {% endfor %}

        {% if not copresence.is_routine_run() %}
            create schema if not exists internal.raw;
            {% for table in graph.sources.values()
                if table.package_name == 'copresence' and table.schema == 'raw' %}
                create table if not exists {{ table.relation_name }} (
                    {% for column in table.columns.values() %}
                        "{{ column.name }}" {{ column.data_type }}{{ ',' if not loop.last }}
                    {% endfor %}
                );
            {% endfor %}
            {% for database in ['internal', target.database] %}
                {{ copresence.create_period_state(database) }}
            {% endfor %}
            {% if copresence.is_writing() %}
                delete from internal.raw.builds;
                insert into internal.raw.builds values ('{{ invocation_id }}');
            {% endif %}
        {% endif %}
    {% endset %}
    {% do run_query(statements) %}
    {% if not copresence.is_routine_run() %}
        {% do copresence.check_seeds() %}
        {% if flags.WHICH in ('build', 'run') %}
            {% do run_query(copresence.record_aggregate_rules()) %}
        {% endif %}
    {% endif %}
{% endmacro %}


{# The loader checks this too, but plain dbt starts without it. #}
{% macro check_format_version() %}
    {% set storage = graph.sources.values() | selectattr('package_name', '==', 'copresence')
        | selectattr('name', '==', 'storage') | first %}
    {% set known = storage.config.meta.format_version %}
    {% if run_query(
        "select 1 from duckdb_tables() where (database_name, schema_name, table_name) = ('internal', 'raw', 'storage')"
    ).rows %}
        {% for row in run_query('select format_version from internal.raw.storage where format_version > ' ~ known) %}
            {% do exceptions.raise_compiler_error(
                'internal.duckdb has format version ' ~ row[0] ~ ', and this copresence reads up to '
                ~ known ~ '. Upgrade copresence.'
            ) %}
        {% endfor %}
    {% endif %}
{% endmacro %}

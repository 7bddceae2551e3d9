{# The same overrides for the Trino target. See overrides.sql. #}

{% materialization incremental, adapter='trino', supported_languages=['sql'] %}
    {% if config.get('incremental_strategy') == 'changed_periods' %}
        {{ return(copresence.replace_changed_periods()) }}
    {% endif %}
    {{ return(dbt.materialization_incremental_trino()) }}
{% endmaterialization %}


{% materialization table, adapter='trino', supported_languages=['sql', 'python'] %}
    {% if copresence.is_landed(model) %}
        {{ return(copresence.view_of_landed()) }}
    {% elif model.package_name == 'copresence' %}
        {{ return(copresence.replace_whole('table')) }}
    {% endif %}
    {{ return(dbt.materialization_table_trino()) }}
{% endmaterialization %}


{% materialization view, adapter='trino' %}
    {% if copresence.is_landed(model) %}
        {{ return(copresence.view_of_landed()) }}
    {% elif model.package_name == 'copresence' %}
        {{ return(copresence.replace_whole('view')) }}
    {% endif %}
    {{ return(dbt.materialization_view_trino()) }}
{% endmaterialization %}


{% materialization seed, adapter='trino' %}
    {% if copresence.is_landed(model) %}
        {{ return(copresence.view_of_landed()) }}
    {% endif %}
    {{ return(dbt.materialization_seed_default()) }}
{% endmaterialization %}


{# One catalog holds what DuckDB keeps in two files. #}
{% macro trino__generate_database_name(custom_database_name, node) -%}
    {{ target.database if custom_database_name in (none, 'internal') else custom_database_name }}
{%- endmacro %}


{# UTC without a zone, as on DuckDB, so that snapshots can move between the two. #}
{% macro trino__snapshot_get_time() -%}
    cast(at_timezone(current_timestamp(6), 'UTC') as timestamp(6))
{%- endmacro %}

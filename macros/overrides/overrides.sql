{# dbt takes these only from the root project, so every site lists this folder in its macro-paths.
   Each leaves a site's own models and seeds to dbt. `call_macro` adds no frame to dbt's call stack,
   whose depth it checks before it runs a Python model. #}

{% materialization incremental, adapter='duckdb', supported_languages=['sql', 'python'] %}
    {% if config.get('incremental_strategy') == 'changed_periods' %}
        {{ return(copresence.replace_changed_periods()) }}
    {% endif %}
    {{ return(dbt.materialization_incremental_duckdb.call_macro()) }}
{% endmaterialization %}


{% materialization table, adapter='duckdb', supported_languages=['sql', 'python'] %}
    {% if model.package_name == 'copresence' and model.language == 'sql' %}
        {{ return(copresence.replace_whole('table')) }}
    {% endif %}
    {{ return(dbt.materialization_table_duckdb.call_macro()) }}
{% endmaterialization %}


{% materialization view, adapter='duckdb' %}
    {% if model.package_name == 'copresence' %}
        {{ return(copresence.replace_whole('view')) }}
    {% endif %}
    {{ return(dbt.materialization_view_duckdb()) }}
{% endmaterialization %}


{% materialization seed, adapter='duckdb' %}
    {% if model.config.meta.get('seed_key') %}
        {{ return(copresence.load_seed_by_header()) }}
    {% endif %}
    {{ return(dbt.materialization_seed_default()) }}
{% endmaterialization %}


{# In a routine run, generic tests read only the periods that were rebuilt. #}
{% macro get_where_subquery(relation) %}
    {{ return(dbt.default__get_where_subquery(copresence.untested(relation))) }}
{% endmacro %}

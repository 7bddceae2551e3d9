{# For a site on Trino, whose tables have no hooks that could add these to the published file. #}
{% macro create_table_macros() %}
    {% do run_query(copresence.create_overlaps_macro(ref('fct_stays'))) %}
    {% do run_query(copresence.create_relationships_macro(ref('fct_relationships').schema)) %}
    {% do adapter.commit() %}
{% endmacro %}

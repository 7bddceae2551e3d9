{# What the linter renders in place of the macros that need a running dbt. #}
{% macro by_period(relation) %}{% set _ = kwargs %}{{ relation }}{% endmacro %}
{% macro lookup(relation) %}{{ relation }}{% endmacro %}
{% macro untested(relation) %}{% set _ = kwargs %}{{ relation }}{% endmacro %}
{% macro built_periods(relation) %}{{ relation }}{% endmacro %}
{% macro number_setting() %}{% set _ = varargs, kwargs %}{{ return(1) }}{% endmacro %}
{% macro boolean_setting(name) %}{{ return(true) }}{% endmacro %}
{% macro text_setting(name) %}'text'{% endmacro %}
{% macro choice_setting(name, choices) %}'text'{% endmacro %}
{% macro year_setting(name) %}2000{% endmacro %}
{% macro site_timezone(name=none) %}{{ return('Asia/Kolkata') }}{% endmacro %}
{% macro quoted(text) %}'{{ text }}'{% endmacro %}
{% macro nmon_timezone() %}{{ return('Asia/Kolkata') }}{% endmacro %}
{% macro caddy_timezone() %}{{ return('UTC') }}{% endmacro %}
{% macro own_indicator_models(from_logs) %}{{ return([]) }}{% endmacro %}
{% macro package_rows(file) %}{{ return([]) }}{% endmacro %}
{% macro stored_type(data_type) %}{{ data_type }}{% endmacro %}

{# This folder holds the SQL that DuckDB and Trino spell differently. The default is DuckDB. #}

{# A function that differs only in its name. `name` is DuckDB's. #}
{% macro function_named(name) -%}
    {{ adapter.dispatch('function_named', 'copresence')(name) }}
{%- endmacro %}

{% macro default__function_named(name) -%}
    {{ name }}
{%- endmacro %}

{% macro trino__function_named(name) -%}
    {{ {
        'array_to_string': 'array_join',
        'bit_or': 'bitwise_or_agg',
        'error': 'fail',
        'len': 'cardinality',
        'list_extract': 'element_at',
        'list_position': 'array_position',
    }[name] }}
{%- endmacro %}


{# One of the operators //, &, << and >>, on whole numbers that are not negative. #}
{% macro operate(left, operator, right) -%}
    {{ adapter.dispatch('operate', 'copresence')(left, operator, right) }}
{%- endmacro %}

{% macro default__operate(left, operator, right) -%}
    (({{ left }}) {{ operator }} ({{ right }}))
{%- endmacro %}

{% macro trino__operate(left, operator, right) -%}
    {%- if operator == '//' -%}
        (({{ left }}) / ({{ right }}))
    {%- elif operator == '&' -%}
        bitwise_and({{ left }}, {{ right }})
    {%- else -%}
        bitwise_{{ 'left' if operator == '<<' else 'right' }}_shift({{ left }}, cast({{ right }} as integer))
    {%- endif -%}
{%- endmacro %}


{% macro bits_set_in(number) -%}
    {{ adapter.dispatch('bits_set_in', 'copresence')(number) }}
{%- endmacro %}

{% macro default__bits_set_in(number) -%}
    bit_count({{ number }})
{%- endmacro %}

{% macro trino__bits_set_in(number) -%}
    bit_count({{ number }}, 64)
{%- endmacro %}

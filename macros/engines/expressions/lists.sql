{# A relation with one row for each element of `list` in each of `rows`, in the column `name`. #}
{% macro unnested(rows, list, name) -%}
    {{ adapter.dispatch('unnested', 'copresence')(rows, list, name) }}
{%- endmacro %}

{% macro default__unnested(rows, list, name) -%}
    (select *, unnest({{ list }}) as {{ name }} from {{ rows }})
{%- endmacro %}

{% macro trino__unnested(rows, list, name) -%}
    {#- Trino would spread a struct over several columns, so each element is wrapped in another. -#}
    (
        select * from {{ rows }}
        cross join unnest(transform({{ list }}, element -> row(element))) as elements ({{ name }})
    )
{%- endmacro %}


{% macro transformed(list, name, expression) -%}
    {{ adapter.dispatch('transformed', 'copresence')(list, name, expression) }}
{%- endmacro %}

{% macro default__transformed(list, name, expression) -%}
    list_transform({{ list }}, lambda {{ name }}: {{ expression }})
{%- endmacro %}

{% macro trino__transformed(list, name, expression) -%}
    transform({{ list }}, {{ name }} -> {{ expression }})
{%- endmacro %}


{# Positions count from 1, and both ends are included. #}
{% macro sliced(list, first, last) -%}
    {{ adapter.dispatch('sliced', 'copresence')(list, first, last) }}
{%- endmacro %}

{% macro default__sliced(list, first, last) -%}
    list_slice({{ list }}, {{ first }}, {{ last }})
{%- endmacro %}

{% macro trino__sliced(list, first, last) -%}
    slice({{ list }}, {{ first }}, ({{ last }}) - ({{ first }}) + 1)
{%- endmacro %}


{# An aggregate. #}
{% macro joined_lines(text, order) -%}
    {{ adapter.dispatch('joined_lines', 'copresence')(text, order) }}
{%- endmacro %}

{% macro default__joined_lines(text, order) -%}
    string_agg({{ text }}, chr(10) order by {{ order }})
{%- endmacro %}

{% macro trino__joined_lines(text, order) -%}
    array_join(array_agg({{ text }} order by {{ order }}), chr(10))
{%- endmacro %}


{# Nulls are passed over. #}
{% macro list_max(list) -%}
    {{ adapter.dispatch('list_max', 'copresence')(list) }}
{%- endmacro %}

{% macro default__list_max(list) -%}
    list_max({{ list }})
{%- endmacro %}

{% macro trino__list_max(list) -%}
    array_max(filter({{ list }}, element -> element is not null))
{%- endmacro %}

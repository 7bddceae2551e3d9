{# Comma-separated text in which nothing is quoted. Positions count from 1. #}

{% macro cells_of(text) -%}
    string_split({{ text }}, ',')
{%- endmacro %}


{# Null where the position is null or past the end. #}
{% macro cell_at(cells, position) -%}
    {{ cells }}[{{ position }}]
{%- endmacro %}


{% macro cells_between(cells, first, last) -%}
    array_to_string(list_slice({{ cells }}, {{ first }}, {{ last }}), ',')
{%- endmacro %}


{% macro cell_count(cells) -%}
    len({{ cells }})
{%- endmacro %}


{% macro cell_position(cells, text) -%}
    list_position({{ cells }}, {{ text }})
{%- endmacro %}


{# In a select list, gives one row for each element. #}
{% macro each_element(list) -%}
    unnest({{ list }})
{%- endmacro %}


{% macro joined_lines(text, order) -%}
    string_agg({{ text }}, chr(10) order by {{ order }})
{%- endmacro %}


{# For a position after the first. #}
{% macro without_cell(text, position) -%}
    regexp_replace({{ text }}, '^([^,]*(?:,[^,]*){ {{- position - 2 -}} }),[^,]*', '\1')
{%- endmacro %}


{% macro with_second_cell(text, cell) -%}
    (split_part({{ text }}, ',', 1) || ',' || {{ cell }} || regexp_replace({{ text }}, '^[^,]*', ''))
{%- endmacro %}

{# Comma-separated text in which nothing is quoted. Positions count from 1. #}

{% macro cells_of(text) -%}
    string_split({{ text }}, ',')
{%- endmacro %}


{# Null where the position is null or past the end. #}
{% macro cell_at(cells, position) -%}
    {{ cells }}[{{ position }}]
{%- endmacro %}


{# The cells in the order of `names`; null for a name that the header lacks. #}
{% macro cells_by_name(cells, header, names) -%}
    list_transform(
        ['{{ names | join("', '") }}'], lambda name: {{ cells }}[list_position({{ cells_of(header) }}, name)]
    )
{%- endmacro %}


{# One cell for each name in the header, of which `name` takes the surplus with its commas. #}
{% macro cells_with_free_text(text, header, name) -%}
    {%- set cells = cells_of(text) -%}
    {%- set first = 'list_position(' ~ cells_of(header) ~ ", '" ~ name ~ "')" -%}
    {%- set last = first ~ ' + len(' ~ cells ~ ') - len(' ~ cells_of(header) ~ ')' -%}
    list_concat(
        list_slice({{ cells }}, 1, {{ first }} - 1),
        [array_to_string(list_slice({{ cells }}, {{ first }}, {{ last }}), ',')],
        list_slice({{ cells }}, {{ last }} + 1, len({{ cells }}))
    )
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

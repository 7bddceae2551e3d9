{# Comma-separated text in which nothing is quoted. Positions count from 1. #}

{% macro cells_of(text) -%}
    split({{ text }}, ',')
{%- endmacro %}


{% macro list_length(list) -%}
    {{ copresence.function_named('len') }}({{ list }})
{%- endmacro %}


{# Null where the position is null or past the end. #}
{% macro cell_at(cells, position) -%}
    {{ copresence.function_named('list_extract') }}({{ cells }}, {{ position }})
{%- endmacro %}


{# Null for a name that the header lacks. #}
{% macro position_in(header, name) -%}
    nullif({{ function_named('list_position') }}({{ cells_of(header) }}, {{ name }}), 0)
{%- endmacro %}


{# The cells in the order of `names`. #}
{% macro cells_by_name(cells, header, names) -%}
    {{ transformed("array['" ~ names | join("', '") ~ "']", 'name', cell_at(cells, position_in(header, 'name'))) }}
{%- endmacro %}


{# One cell for each name in the header, of which `name` takes the surplus with its commas. #}
{% macro cells_with_free_text(text, header, name) -%}
    {%- set cells = cells_of(text) -%}
    {%- set first = position_in(header, "'" ~ name ~ "'") -%}
    {%- set last = first ~ ' + ' ~ list_length(cells) ~ ' - ' ~ list_length(cells_of(header)) -%}
    case
        when {{ first }} is null or {{ last }} <= {{ first }} then {{ cells }}
        else
            {{ sliced(cells, 1, first ~ ' - 1') }}
            || array[{{ function_named('array_to_string') }}({{ sliced(cells, first, last) }}, ',')]
            || {{ sliced(cells, last ~ ' + 1', list_length(cells)) }}
    end
{%- endmacro %}


{# For a position after the first. #}
{% macro without_cell(text, position) -%}
    {{ replaced(text, "'^([^,]*(?:,[^,]*){" ~ (position - 2) ~ "}),[^,]*'", "'\\1'") }}
{%- endmacro %}


{% macro with_second_cell(text, cell) -%}
    (split_part({{ text }}, ',', 1) || ',' || {{ cell }} || regexp_replace({{ text }}, '^[^,]*', ''))
{%- endmacro %}

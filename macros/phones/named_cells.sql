{# Adds a text column for each of `names`, found by the row's own header: `hashed MAC` becomes
   hashed_mac. Nothing is quoted, so any surplus fields belong to `free_text`. #}
{% macro named_cells(rows, names, free_text=none) -%}
    select
        split_rows.*
        {%- for name in names %},
            {%- set position = 'headers.position_' ~ loop.index %}
            {%- if free_text %}
                {%- set free_position = 'headers.position_' ~ (names.index(free_text) + 1) %}
                {%- set surplus = '(' ~ cell_count('cells') ~ ' - headers.width)' %}
                {%- set last = position ~ ' + case when ' ~ position ~ ' >= ' ~ free_position
                    ~ ' then ' ~ surplus ~ ' else 0 end' %}
            {%- endif %}
            nullif(
                {%- if name == free_text -%}
                    {{ cells_between('cells', position, last) }}
                {%- else -%}
                    {{ cell_at('cells', last if free_text else position) }}
                {%- endif -%}
            , '') as {{ name | lower | replace(' ', '_') }}
        {%- endfor %}
    from (select *, {{ cells_of('uploaded_text') }} as cells from {{ rows }}) as split_rows
    inner join (
        select
            uploaded_header,
            {%- for name in names %}
                {{ cell_position(cells_of('uploaded_header'), "'" ~ name ~ "'") }} as position_{{ loop.index }},
            {%- endfor %}
            {{ cell_count(cells_of('uploaded_header')) }} as width
        from {{ rows }}
        group by uploaded_header
    ) as headers on split_rows.uploaded_header = headers.uploaded_header
{%- endmacro %}

{# Adds a text column for each of `names`, found by the row's own header: `hashed MAC` becomes
   hashed_mac. Nothing is quoted, so any surplus fields belong to `free_text`. #}
{% macro named_cells(rows, names, free_text=none) -%}
    select
        *
        {%- for name in names %},
            nullif({{ cell_at('cells', loop.index) }}, '') as {{ name | lower | replace(' ', '_') }}
        {%- endfor %}
    from (
        select
            *,
            case
                when uploaded_header = '{{ names | join(',') }}' then fields
                else {{ cells_by_name('fields', 'uploaded_header', names) }}
            end as cells
        from (
            select
                *,
                {%- if free_text %}
                    {{ cells_with_free_text('uploaded_text', 'uploaded_header', free_text) }} as fields
                {%- else %}
                    {{ cells_of('uploaded_text') }} as fields
                {%- endif %}
            from {{ rows }}
        )
    )
{%- endmacro %}

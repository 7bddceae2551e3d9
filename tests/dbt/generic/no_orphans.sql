{# Each key has a row in its dimension. `keys` is a list of {column, to}, with `field` where the
   dimension names the key differently. #}
{% test no_orphans(model, keys) %}

{% for key in keys %}
    {{ 'union all' if not loop.first }}
    select distinct '{{ key.column }}' as key_name, cast(facts.{{ key.column }} as varchar) as orphan
    from (select * from {{ model }}) as facts
    where facts.{{ key.column }} is not null and not exists (
        select 1 from {{ key.to }} as dimension
        where dimension.{{ key.get('field', key.column) }} = facts.{{ key.column }}
    )
{% endfor %}

{% endtest %}

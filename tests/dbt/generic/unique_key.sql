{# The columns identify a row. Those in `nullable` may be null, which then counts as one value.
   Where the key is long, `narrow_by` names its short columns: only rows that share those, which
   must not be null, are compared in full. #}
{% test unique_key(model, columns, nullable=[], narrow_by=[]) %}

select {{ columns | join(', ') }}, count(*) as row_count
from {{ model }}
{% if narrow_by %}
    where ({{ narrow_by | join(', ') }}) in (
        select {{ narrow_by | join(', ') }} from {{ model }}
        group by {{ narrow_by | join(', ') }} having count(*) > 1
    )
{% endif %}
group by {{ columns | join(', ') }}
having
    count(*) > 1
    {% for column in columns if column not in nullable %}
        or {{ column }} is null
    {% endfor %}

{% endtest %}

{# The columns identify a row. Those in `nullable` may be null, which then counts as one value. #}
{% test unique_key(model, columns, nullable=[]) %}

select {{ columns | join(', ') }}, count(*) as row_count
from {{ model }}
group by {{ columns | join(', ') }}
having
    count(*) > 1
    {% for column in columns if column not in nullable %}
        or {{ column }} is null
    {% endfor %}

{% endtest %}

{# Every row meets each of the named conditions. One scan serves them all. #}
{% test holds(model, rules) %}

select *
from (
    select
        case
            {% for name, condition in rules.items() %}
                when not coalesce({{ condition }}, false) then {{ copresence.quoted(name) }}
            {% endfor %}
        end as broken_rule,
        *
    from {{ model }}
)
where broken_rule is not null

{% endtest %}

{# How a seed's cells become typed values, and which cells are refused. #}

{# An apostrophe before a formula sign is the guard that CSV exports add. #}
{% macro seed_text(cell) -%}
    nullif(regexp_replace(trim({{ cell }}, ' ' || chr(0) || chr(9) || chr(13) || chr(160)), '^''(''*[=+@-])', '\1'), '')
{%- endmacro %}


{# Null where the text is not of the type. A date such as 03/04/2025 could be either of two. #}
{% macro seed_value(text, data_type) -%}
    {% if data_type == 'boolean' %}
        case
            when lower({{ text }}) in ('true', 't', 'yes', 'y', '1', '1.0') then true
            when lower({{ text }}) in ('false', 'f', 'no', 'n', '0', '0.0') then false
        end
    {% elif data_type == 'date' %}
        case when regexp_matches({{ text }}, '\d{4}') then cast(try_strptime(
            regexp_replace({{ text }}, '[T ]0?0:00(:00(\.0+)?)?Z?$', ''),
            ['%Y-%m-%d', '%Y/%m/%d', '%d.%m.%Y', '%d %b %Y', '%d %B %Y', '%d-%b-%Y', '%b %d, %Y', '%B %d, %Y']
        ) as date) end
    {% elif data_type in ('integer', 'bigint') %}
        case when regexp_full_match({{ text }}, '[+-]?\d+([.,]00?)?')
            then try_cast(replace({{ text }}, ',', '.') as {{ data_type }})
        end
    {% elif data_type == 'double' %}
        case when regexp_full_match({{ text }}, '[+-]?(\d*\.?\d+|\d+,(\d\d?|\d{4,}))')
            then cast(replace({{ text }}, ',', '.') as double)
        end
    {% else %}
        {{ text }}
    {% endif %}
{%- endmacro %}


{# The first fault in a seed, as a sentence. A column's meta can set required, accepted_values and pattern. #}
{% macro seed_faults(rows, columns, key) %}
    {% set spellings = {
        'boolean': 'true or false',
        'date': 'a date such as 2025-03-31',
        'integer': 'a whole number',
        'bigint': 'a whole number',
        'double': 'a number',
    } %}
    select 'row ' || seed_row || ' ' || fault
    from (
        select
            seed_row,
            case
                when surplus is not null
                    then 'has more cells than the header; put quotes around a cell that holds the delimiter'
                {% for column in columns %}
                    {% set text = 'text_' ~ loop.index0 %}
                    {% set meta = column.config.meta %}
                    {% set has_value = "'has " ~ column.name ~ " \"' || " ~ text ~ " || '\", " %}
                    {% if column.name == key[0] or meta.get('required') %}
                        when {{ text }} is null then 'has no {{ column.name }}'
                    {% endif %}
                    {% if column.data_type in spellings %}
                        when {{ text }} is not null and "{{ column.name }}" is null
                            then {{ has_value }}which is not {{ spellings[column.data_type] }}'
                    {% else %}
                        when regexp_full_match({{ text }}, '\d([.,]\d+)?[eE]\+\d+')
                            then {{ has_value }}which a spreadsheet has rounded; format the column as text'
                    {% endif %}
                    {% if meta.get('accepted_values') %}
                        when {{ text }} not in ({% for value in meta.accepted_values %}{{ copresence.quoted(value) }},{% endfor %})
                            then {{ has_value }}which is not one of ' || {{ copresence.quoted(meta.accepted_values | join(', ')) }}
                    {% endif %}
                    {% if meta.get('pattern') %}
                        when not regexp_full_match({{ text }}, {{ copresence.quoted(meta.pattern) }})
                            then {{ has_value }}which does not match ' || {{ copresence.quoted(meta.pattern) }}
                    {% endif %}
                {% endfor %}
                when seed_row = max(seed_row) over ()
                    and regexp_full_match(lower(cast("{{ key[0] }}" as varchar)), '(grand )?totals?:?')
                    then 'is a total; remove that row'
                when seed_row > min(seed_row) over same_key
                    then 'repeats the key "' || concat_ws(', ', "{{ key | join('", "') }}") || '" of row '
                        || min(seed_row) over same_key || '; keep one of the two'
            end as fault
        from ({{ rows }})
        window same_key as (partition by "{{ key | join('", "') }}")
    )
    where fault is not null
    order by seed_row
    limit 1
{% endmacro %}

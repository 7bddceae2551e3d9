{# The minutes of an hour as the bits of a bigint, minute 0 lowest. Such masks merge by OR. #}

{% macro minute_mask(first_minute, last_minute) -%}
    ({{ operate('cast(2 as bigint)', '<<', last_minute) }} - {{ operate('cast(1 as bigint)', '<<', first_minute) }})
{%- endmacro %}


{% macro merged_masks(mask) -%}
    {{ function_named('bit_or') }}({{ mask }})
{%- endmacro %}


{% macro minutes_in_mask(mask) -%}
    cast({{ bits_set_in(mask) }} as bigint)
{%- endmacro %}


{# Whether any of `count` minutes is set, starting `skipped` minutes after the first that is. #}
{% macro has_minute_after_first(mask, skipped, count) -%}
    {%- set from_first = operate(mask, '//', operate(mask, '&', '-' ~ mask)) -%}
    {{ operate(operate(from_first, '>>', skipped), '&', 2 ** count - 1) }} != 0
{%- endmacro %}

{# The time that two stays share, and when it is long enough to be a contact. #}

{% macro overlap_start(one, other) -%}
    greatest({{ one }}.started_at, {{ other }}.started_at)
{%- endmacro %}


{% macro overlap_end(one, other) -%}
    least({{ one }}.ended_at, {{ other }}.ended_at)
{%- endmacro %}


{# A captive portal logs one device both before and after its owner signs in. #}
{% macro are_different_people(one, other) -%}
    {{ one }}.person_key != {{ other }}.person_key and {{ one }}.device_key != {{ other }}.device_key
{%- endmacro %}


{% macro is_contact(started_at, ended_at) -%}
    {{ ended_at }} > {{ add_seconds(started_at, 60 * number_setting('contact_minutes', 0, 1440)) }}
{%- endmacro %}

{# Slots of 15 minutes, as slot_start() gives them. #}

{# Intervals are half-open, but an instant still touches the slot that it falls in. #}
{% macro last_slot(started_at, ended_at) -%}
    {{ slot_start('greatest(' ~ started_at ~ ', ' ~ add_seconds(ended_at, '-1e-6') ~ ')') }}
{%- endmacro %}


{# One row for each of `rows` and each slot_started_at from `first_slot` to `last_slot`. #}
{% macro per_slot(rows, first_slot='first_slot', last_slot='last_slot') -%}
    {{ unnested(rows, time_steps(first_slot, last_slot, 15, 'minute'), 'slot_started_at') }}
{%- endmacro %}

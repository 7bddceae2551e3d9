{# Slots are 15 minutes. Every zone's offset is a multiple of that, so UTC slots are local ones too. #}

{% macro slot_start(time) -%}
    make_timestamp(epoch_us({{ time }}) // 900000000 * 900000000)
{%- endmacro %}


{# Intervals are half-open, but an instant still touches the slot that it falls in. #}
{% macro last_slot(started_at, ended_at) -%}
    {{ slot_start('greatest(' ~ started_at ~ ', ' ~ ended_at ~ ' - interval 1 microsecond)') }}
{%- endmacro %}


{% macro each_slot(first_slot, last_slot) -%}
    {{ each_step(first_slot, last_slot, '15 minute') }}
{%- endmacro %}

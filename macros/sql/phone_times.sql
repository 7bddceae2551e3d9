{% macro epoch_milliseconds(time) -%}
    epoch_ms({{ time }})
{%- endmacro %}


{# Every time zone's hours and days begin on a quarter hour of UTC. #}
{% macro quarter_hour_start(time) -%}
    make_timestamp(epoch_us({{ time }}) // 900000000 * 900000000)
{%- endmacro %}

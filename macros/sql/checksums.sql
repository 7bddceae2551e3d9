{# An aggregate of distinct rows that does not depend on their order. The outer hash keeps values
   that swap rows from cancelling out. #}
{% macro checksum(columns) -%}
    cast(bit_xor(hash(hash({{ columns | join(', ') }}))) >> 1 as bigint)
{%- endmacro %}


{% macro combined_checksum(checksum) -%}
    bit_xor({{ checksum }})
{%- endmacro %}

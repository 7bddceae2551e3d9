{# 63 bits of the MD5 of a text, the same on every engine. #}
{% macro md5_key(text) -%}
    {{ adapter.dispatch('md5_key', 'copresence')(text) }}
{%- endmacro %}

{% macro default__md5_key(text) -%}
    cast(md5_number_lower({{ text }}) >> 1 as bigint)
{%- endmacro %}

{% macro trino__md5_key(text) -%}
    bitwise_right_shift(from_big_endian_64(reverse(substr(md5(to_utf8({{ text }})), 9))), 1)
{%- endmacro %}


{% macro sha256_hex(text) -%}
    {{ adapter.dispatch('sha256_hex', 'copresence')(text) }}
{%- endmacro %}

{% macro default__sha256_hex(text) -%}
    sha256({{ text }})
{%- endmacro %}

{% macro trino__sha256_hex(text) -%}
    lower(to_hex(sha256(to_utf8({{ text }}))))
{%- endmacro %}


{# 64 bits that stand for the values within one query, where comparing text would be slow. #}
{% macro quick_key(columns) -%}
    {{ adapter.dispatch('quick_key', 'copresence')(columns) }}
{%- endmacro %}

{% macro default__quick_key(columns) -%}
    hash({{ columns | join(', ') }})
{%- endmacro %}

{% macro trino__quick_key(columns) -%}
    from_big_endian_64(xxhash64(to_utf8(concat_ws(
        chr(31){% for column in columns %}, cast({{ column }} as varchar){% endfor %}
    ))))
{%- endmacro %}


{# An aggregate of distinct rows that does not depend on their order. Its value depends on the engine. #}
{% macro checksum(columns) -%}
    {{ adapter.dispatch('checksum', 'copresence')(columns) }}
{%- endmacro %}

{% macro default__checksum(columns) -%}
    {#- The outer hash keeps values that swap rows from cancelling out. -#}
    cast(bit_xor(hash(hash({{ columns | join(', ') }}))) >> 1 as bigint)
{%- endmacro %}

{% macro trino__checksum(columns) -%}
    bitwise_right_shift(from_big_endian_64(checksum(row({{ columns | join(', ') }}))), 1)
{%- endmacro %}


{% macro combined_checksum(checksum) -%}
    {{ adapter.dispatch('combined_checksum', 'copresence')(checksum) }}
{%- endmacro %}

{% macro default__combined_checksum(checksum) -%}
    bit_xor({{ checksum }})
{%- endmacro %}

{% macro trino__combined_checksum(checksum) -%}
    {{ copresence.checksum([checksum]) }}
{%- endmacro %}


{# A text that changes whenever the rows of the table with this alias do, repeated rows included. #}
{% macro rows_fingerprint(alias) -%}
    {{ adapter.dispatch('rows_fingerprint', 'copresence')(alias) }}
{%- endmacro %}

{% macro default__rows_fingerprint(alias) -%}
    cast(sum(hash(hash({{ alias }}))) as varchar)
{%- endmacro %}

{% macro trino__rows_fingerprint(alias) -%}
    to_hex(checksum((select {{ alias }}.*)))
{%- endmacro %}

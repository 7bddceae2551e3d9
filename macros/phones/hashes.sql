{# The app's plain hash: SHA-256 in URL-safe base64. #}
{% macro plain_phone_hash(text) -%}
    translate(to_base64(from_hex({{ sha256_hex(text) }})), '+/', '-_')
{%- endmacro %}


{# Anonymized hashing is salted on each phone, and gives 88 characters instead of 44. #}
{% macro is_salted(hash) -%}
    (length({{ hash }}) = 88)
{%- endmacro %}

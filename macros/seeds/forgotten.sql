{# Whether `copresence forget` has removed this identifier. A seed's file is its owner's to edit,
   so the row is left out instead. The digest is that of loaders/copresence/ingest/forgotten.py. #}
{% macro is_forgotten(kind, text) -%}
    {% set plain = 'lower(trim(' ~ text ~ '))' %}
    coalesce((
        sha256((select secret from internal.raw.site_secret) || ' forget {{ kind }} ' ||
        {% if kind == 'device' %}
            if(length(trim({{ text }})) in (14, 17), translate({{ plain }}, ':-.', ''), {{ plain }})
        {% else %}
            {{ plain }}
        {% endif %})
    ) in (select digest from internal.raw.forgotten), false)
{%- endmacro %}

{# Where times that a log gives without a zone are from. #}

{% macro nmon_timezone() %}
    {{ return(copresence.site_timezone('nmon_timezone' if var('nmon_timezone', none) else 'site_timezone')) }}
{% endmacro %}


{% macro caddy_timezone() %}
    {{ return(copresence.site_timezone('caddy_timezone')) }}
{% endmacro %}


{# The site's own indicator models, as (model, feed). `from_logs` picks those that must be folded. #}
{% macro own_indicator_models(from_logs) %}
    {% set declared = var('indicator_models', none) or {} %}
    {% if declared is not mapping or declared.values() | reject('string') | list %}
        {% do copresence.refuse_setting('indicator_models', 'a mapping such as {my_model: wifi}') %}
    {% endif %}
    {% set chosen = [] %}
    {% for name, feed in declared.items() if (feed in ('web', 'nmon')) == from_logs %}
        {% set node = graph.nodes.values() | selectattr('name', '==', name) | first if execute %}
        {% if from_logs and node and node.config.materialized not in ('view', 'ephemeral') %}
            {% do exceptions.raise_compiler_error(
                name ~ ' must be a view, because a table would still hold rows that a purge has folded.'
            ) %}
        {% endif %}
        {% do chosen.append((name, feed)) %}
    {% endfor %}
    {{ return(chosen) }}
{% endmacro %}


{# The number, title, kind, url and ident of each entry in seeds/packages.yaml, as SQL. DuckDB reads
   no YAML, so dbt does. #}
{% macro package_rows(file) %}
    {% set is_readable = execute and target.type == 'duckdb' %}
    {% set text = run_query('select content from ' ~ file).columns[0].values() | select | join if is_readable %}
    {% set document = fromyaml(text, default='') if text else none %}
    {% if document is none %}
        {{ return([]) }}
    {% endif %}
    {% set entries = (document.packages or []) if document is mapping and 'packages' in document else '' %}
    {% if entries is string or entries is mapping or entries is not iterable %}
        {% do exceptions.raise_compiler_error(
            'seeds/packages.yaml cannot be used: it must be valid YAML with a list named `packages` at its top.'
        ) %}
    {% endif %}
    {% set rows = [] %}
    {% for entry in entries %}
        {% do rows.append([loop.index]) %}
        {% for key in ['title', 'kind', 'url', 'ident'] %}
            {% set value = entry.get(key) if entry is mapping else none %}
            {% do rows[-1].append(copresence.quoted('' if value is none else value)) %}
        {% endfor %}
    {% endfor %}
    {{ return(rows) }}
{% endmacro %}

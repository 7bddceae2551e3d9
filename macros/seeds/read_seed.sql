{# `rows` is a query with each row's number, its cells as text_N, and the seed's typed `columns`. #}
{% macro read_seed(seed) %}
    {% set key = seed.config.meta.seed_key %}
    {% set header = copresence.seed_header(seed, key[0]) %}
    {% set collector = seed.config.meta.get('other_columns_as') %}
    {% set columns = seed.columns.values() | rejectattr('name', '==', collector) | list %}

    {% set declared = columns | map(attribute='name') | list %}
    {% set missing = declared | reject('in', header.names) | list %}
    {% set others = header.names | select | reject('in', declared) | list %}
    {% if missing and others and not collector %}
        {% do copresence.refuse_seed(
            seed,
            'it lacks the column ' ~ missing | join(', ') ~ ' and has the unknown column '
            ~ others | join(', ') ~ '. Correct the header, or add the missing column'
        ) %}
    {% endif %}

    {% set rows %}
        with cells as (
            select *, row_number() over () + {{ header.line_number }} as seed_row
            from read_csv(
                {{ copresence.quoted(seed.original_file_path) }},
                auto_detect=false, header=false, skip={{ header.line_number }}, parallel=false,
                delim={{ copresence.quoted(header.delimiter) }}, quote='"', escape='"',
                strict_mode=false, null_padding=true,
                columns={ {% for _ in header.names %}cell_{{ loop.index0 }}: 'varchar', {% endfor %}
                    {% for number in range(30) %}surplus_{{ number }}: 'varchar'{{ ', ' if not loop.last }}{% endfor %} }
            )
        ),

        texts as (
            select
                seed_row,
                {% for name in declared + others %}
                    {{ copresence.seed_text('cell_' ~ header.names.index(name) if name in header.names else 'null') }}
                        as text_{{ loop.index0 }},
                {% endfor %}
                nullif(trim(concat(*columns('^surplus_'))), '') as surplus
            from cells
            -- Text that is copied from Markdown ends with its fence.
            where nullif(trim(concat(*columns('^cell_|^surplus_'))), '```') <> ''
                -- Two files that were joined have two headers.
                and lower(trim(cell_{{ header.names.index(key[0]) }})) is distinct from '{{ key[0] }}'
        )

        select
            *,
            {% for column in columns %}
                {{ copresence.seed_value('text_' ~ loop.index0, column.data_type) }} as "{{ column.name }}",
            {% endfor %}
            json_object(
                {% for name in others %}
                    {{ copresence.quoted(name) }}, text_{{ declared | length + loop.index0 }}{{ ',' if not loop.last }}
                {% endfor %}
            )::varchar as other_columns
        from texts
    {% endset %}

    {{ return({'rows': rows, 'columns': columns, 'delimiter': header.delimiter}) }}
{% endmacro %}


{# The header is the first line that names the key. Title rows above it are passed over. #}
{% macro seed_header(seed, key) %}
    {% set start = run_query(
        'select left(content, 20000) from read_text(' ~ copresence.quoted(seed.original_file_path) ~ ')'
    ).columns[0].values() | select | join %}
    {% for line in modules.re.split('\r\n|\r|\n', start)[:50] %}
        {% set line_number = loop.index %}
        {% set readings = [] %}
        {% for delimiter in [',', ';', '\t', '|'] %}
            {% set names = [] %}
            {% set mark = modules.re.escape(delimiter) %}
            {% for cell in modules.re.findall('((?:"[^"]*"|[^' ~ mark ~ '])*)' ~ mark, line ~ delimiter) %}
                {% do names.append(modules.re.sub('[\\W_]+', '_', cell | lower).strip('_')) %}
            {% endfor %}
            {% if key in names %}
                {% do readings.append({'line_number': line_number, 'delimiter': delimiter, 'names': names}) %}
            {% endif %}
        {% endfor %}
        {% for reading in readings %}
            {% if reading.names | select | unique | list != reading.names | select | list %}
                {% do copresence.refuse_seed(seed, 'its header names a column twice') %}
            {% endif %}
            {{ return(reading) }}
        {% endfor %}
    {% endfor %}
    {% do copresence.refuse_seed(seed, 'it has no header with the column ' ~ key) %}
{% endmacro %}


{# The CSV reader would take all that follows an unclosed quote for one cell, without a word. #}
{% macro check_seed_quotes(seed, delimiter) %}
    {% set ends = delimiter ~ '\\r\\n' %}
    {% set cell = '(?:"(?:[^"]|"")*" *|[^"' ~ ends ~ '][^' ~ ends ~ ']*|)(?:[' ~ ends ~ ']|$)' %}
    {% set query %}
        select len(regexp_extract_all(sound, '\r\n?|\n')) + 1
        from (
            select content, regexp_extract(content, {{ copresence.quoted('^\ufeff?(?:' ~ cell ~ ')*') }}) as sound
            from read_text({{ copresence.quoted(seed.original_file_path) }})
        )
        where sound <> content
    {% endset %}
    {% for row in run_query(query) %}
        {% do copresence.refuse_seed(
            seed, 'line ' ~ row[0] ~ ' has a cell that starts with a quote but does not end with one'
        ) %}
    {% endfor %}
{% endmacro %}


{% macro refuse_seed(seed, cause) %}
    {% do exceptions.raise_compiler_error(seed.original_file_path ~ ' cannot be used: ' ~ cause ~ '.') %}
{% endmacro %}

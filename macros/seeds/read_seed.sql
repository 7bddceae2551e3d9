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
                columns={ {% for _ in header.names %}cell_{{ loop.index0 }}: 'varchar', {% endfor %}surplus: 'varchar' }
            )
        ),

        texts as (
            select
                seed_row,
                {% for name in declared + others %}
                    {{ copresence.seed_text('cell_' ~ header.names.index(name) if name in header.names else 'null') }}
                        as text_{{ loop.index0 }},
                {% endfor %}
                nullif(trim(surplus), '') as surplus
            from cells
            where trim(concat(*columns('^cell_|surplus'))) <> ''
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

    {{ return({'rows': rows, 'columns': columns}) }}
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
            {% for cell in line.split(delimiter) %}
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


{% macro refuse_seed(seed, cause) %}
    {% do exceptions.raise_compiler_error(seed.original_file_path ~ ' cannot be used: ' ~ cause ~ '.') %}
{% endmacro %}

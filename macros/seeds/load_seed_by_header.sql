{# Loads a seed by its header rather than by position, as spreadsheets save it, and refuses what it
   cannot read for certain. The seed's properties give its columns and types, and under meta:

   seed_key          The columns that identify a row. The first must be present and filled in.
   other_columns_as  A column that collects the undeclared ones, as a JSON object. #}
{% macro load_seed_by_header() %}
    {% set table = this.incorporate(type='table') %}
    {% set key = model.config.meta.seed_key %}
    {% set header = copresence.seed_header(key[0]) %}
    {% set collector = model.config.meta.get('other_columns_as') %}
    {% set columns = model.columns.values() | rejectattr('name', '==', collector) | list %}

    {% set declared = columns | map(attribute='name') | list %}
    {% set missing = declared | reject('in', header.names) | list %}
    {% set others = header.names | select | reject('in', declared) | list %}
    {% if missing and others and not collector %}
        {% do copresence.refuse_seed(
            'it lacks the column ' ~ missing | join(', ') ~ ' and has the unknown column '
            ~ others | join(', ') ~ '. Correct the header, or add the missing column'
        ) %}
    {% endif %}

    {% set rows %}
        with cells as (
            select *, row_number() over () + {{ header.line_number }} as seed_row
            from read_csv(
                {{ copresence.quoted(model.original_file_path) }},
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

    {% for fault in run_query(copresence.seed_faults(rows, columns, key)) %}
        {% do copresence.refuse_seed(fault[0]) %}
    {% endfor %}

    {% call statement('main') %}
        create or replace table {{ table }} as
        select "{{ declared | join('", "') }}"{{ ', other_columns as ' ~ collector if collector }}
        from ({{ rows }})
    {% endcall %}
    {% do adapter.commit() %}
    {% do store_result('agate_table', response='OK', agate_table=run_query('from ' ~ table ~ ' limit 10')) %}
    {{ return({'relations': [table]}) }}
{% endmacro %}


{# The header is the first line that names the key. Title rows above it are passed over. #}
{% macro seed_header(key) %}
    {% set start = run_query(
        'select left(content, 20000) from read_text(' ~ copresence.quoted(model.original_file_path) ~ ')'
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
                {% do copresence.refuse_seed('its header names a column twice') %}
            {% endif %}
            {{ return(reading) }}
        {% endfor %}
    {% endfor %}
    {% do copresence.refuse_seed('it has no header with the column ' ~ key) %}
{% endmacro %}


{% macro refuse_seed(cause) %}
    {% do exceptions.raise_compiler_error(model.original_file_path ~ ' cannot be used: ' ~ cause ~ '.') %}
{% endmacro %}

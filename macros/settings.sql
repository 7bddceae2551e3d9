{# Settings reach SQL only through these macros. They fail while dbt parses the project, before
   anything is built, and they keep a user's text from being read as SQL. #}

{% macro refuse_setting(name, expected) %}
    {% do exceptions.raise_compiler_error(
        'The setting ' ~ name ~ ' is ' ~ (var(name, none) | tojson) ~ ', but it must be '
        ~ expected ~ '. Change it under vars in dbt_project.yml.'
    ) %}
{% endmacro %}


{% macro number_setting(name, minimum=0, maximum=1000000000) %}
    {% set value = var(name, none) %}
    {% if value is not number or value is boolean or not minimum <= value <= maximum %}
        {% do copresence.refuse_setting(name, 'a number from ' ~ minimum ~ ' to ' ~ maximum) %}
    {% endif %}
    {{ return(value) }}
{% endmacro %}


{% macro boolean_setting(name) %}
    {% if var(name, none) is not boolean %}
        {% do copresence.refuse_setting(name, 'true or false') %}
    {% endif %}
    {{ return(var(name)) }}
{% endmacro %}


{% macro text_setting(name) %}
    {% set value = var(name, none) %}
    {{ return('cast(null as varchar)' if value is none else copresence.quoted(value)) }}
{% endmacro %}


{% macro choice_setting(name, choices) %}
    {% if var(name, none) not in choices %}
        {% do copresence.refuse_setting(name, 'one of ' ~ choices | select | join(', ')) %}
    {% endif %}
    {{ return(copresence.text_setting(name)) }}
{% endmacro %}


{# A year, or null where none is set. #}
{% macro year_setting(name) %}
    {% set value, latest = var(name, none), modules.datetime.date.today().year + 1 %}
    {% if value is not none and value not in range(2000, latest + 1) %}
        {% do copresence.refuse_setting(name, 'a year from 2000 to ' ~ latest) %}
    {% endif %}
    {{ return('cast(null as integer)' if value is none else value | int) }}
{% endmacro %}


{% macro site_timezone(name='site_timezone') %}
    {% if var(name, none) is not string or var(name) not in modules.pytz.all_timezones_set %}
        {% do copresence.refuse_setting(name, 'an IANA time zone such as Asia/Singapore or UTC') %}
    {% endif %}
    {{ return(var(name)) }}
{% endmacro %}


{% macro quoted(text) %}
    {% set literal = "'" ~ (text | string | replace("'", "''")) ~ "'" %}
    {# dbt-trino splits a script with a parser that takes a backslash to escape a quote. #}
    {% if '\\' in literal and target.type == 'trino' %}
        {{ return('U&' ~ literal | replace('\\', '\\005c')) }}
    {% endif %}
    {{ return(literal) }}
{% endmacro %}

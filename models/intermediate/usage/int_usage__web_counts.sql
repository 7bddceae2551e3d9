{{ config(materialized='view') }}

{% set hour = 'file_id, site, logged_date, hour_started_at' %}
{% set minute = "date_diff('minute', hour_started_at, requested_at)" %}
{% set edupi, file_manager = "'edupi.offspot.kiwix.org'", "'file-manager.offspot.kiwix.org'" %}
{# indicator, subject, detail, value, active minutes, and which visits count #}
{% set indicators = [
    ('requests', "''", "''", 'request_count', 'null', 'true'),
    ('pages_opened', "''", "''", 'request_count', 'null', 'page is not null'),
    ('package_pages_opened', 'package', "''", 'request_count', 'null', 'page is not null'),
    ('section_pages_opened', 'package', part_of('page', '/', 1), 'request_count', 'null', "page like '%/%'"),
    ('page_visits', 'package', 'page', 'request_count', 'null', 'page is not null'),
    ('package_home_visits', 'package', "''", 'home_visits', 'null', 'home_visits > 0'),
    ('shared_files_created', 'package', "''", 'files_created', 'null', 'files_created > 0'),
    ('shared_files_deleted', 'package', "''", 'files_deleted', 'null', 'files_deleted > 0'),
    ('usage_minutes', "''", "''", 'null', 'active_minutes', 'package is not null'),
    ('package_usage_minutes', 'package', "''", 'null', 'active_minutes', 'package is not null'),
] %}

with

visits as (
    select
        {{ hour }},
        package,
        page,
        count(*) as request_count,
        count(case when is_home_visit then 1 end) as home_visits,
        sum(case
            when ident = {{ file_manager }} then files_added
            when ident = {{ edupi }} and method = 'POST' and status = 201 and path = '/api/documents/' then 1
        end) as files_created,
        sum(case
            when ident = {{ file_manager }} then files_deleted
            when ident = {{ edupi }} and method = 'DELETE' and status = 204 and path like '/api/documents/_%'
                then 1
        end) as files_deleted,
        {{ merged_masks(minute_mask(minute, minute)) }} as active_minutes
    from {{ ref('int_usage__requests') }}
    group by 1, 2, 3, 4, 5, 6
),

indicators (number, indicator) as (
    values
    {% for row in indicators %}
        ({{ loop.index }}, '{{ row[0] }}'){{ ',' if not loop.last }}
    {% endfor %}
),

-- A union of ten selects would have Trino read the requests ten times.
terms as (
    select
        {% for column in ['subject', 'detail', 'value', 'minutes', 'counts'] %}
            {% set position = loop.index %}
            case indicators.number
                {% for row in indicators %}
                    when {{ loop.index }} then {{ row[position] }}
                {% endfor %}
            end as {{ column }},
        {% endfor %}
        {{ hour }},
        indicators.indicator
    from visits
    cross join indicators
)

select
    {{ hour }},
    indicator,
    subject,
    detail,
    cast(sum(value) as bigint) as value,
    {{ merged_masks('minutes') }} as active_minutes
from terms
where counts
group by 1, 2, 3, 4, 5, 6, 7

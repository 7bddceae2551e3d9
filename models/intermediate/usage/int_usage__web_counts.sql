{{ config(materialized='view') }}

{% set hour = 'file_id, site, logged_date, hour_started_at' %}
{% set minute = "date_diff('minute', hour_started_at, requested_at)" %}
{% set edupi, file_manager = "'edupi.offspot.kiwix.org'", "'file-manager.offspot.kiwix.org'" %}
{# indicator, subject, detail, value, and which visits count #}
{% set indicators = [
    ('requests', "''", "''", 'request_count', 'true'),
    ('pages_opened', "''", "''", 'request_count', 'page is not null'),
    ('package_pages_opened', 'package', "''", 'request_count', 'page is not null'),
    ('section_pages_opened', 'package', part_of('page', '/', 1), 'request_count', "page like '%/%'"),
    ('package_home_visits', 'package', "''", 'home_visits', 'home_visits > 0'),
    ('shared_files_created', 'package', "''", 'files_created', 'files_created > 0'),
    ('shared_files_deleted', 'package', "''", 'files_deleted', 'files_deleted > 0'),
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
)

select
    {{ hour }},
    'page_visits' as indicator,
    package as subject,
    page as detail,
    request_count as value,
    cast(null as bigint) as active_minutes
from visits
where page is not null

{% for indicator, subject, detail, value, condition in indicators %}
    union all
    select
        {{ hour }},
        '{{ indicator }}' as indicator,
        {{ subject }} as subject,
        {{ detail }} as detail,
        cast(sum({{ value }}) as bigint) as value,
        null as active_minutes
    from visits
    where {{ condition }}
    group by 1, 2, 3, 4, 6, 7
{% endfor %}

{% for indicator, subject in [('usage_minutes', "''"), ('package_usage_minutes', 'package')] %}
    union all
    select
        {{ hour }},
        '{{ indicator }}' as indicator,
        {{ subject }} as subject,
        '' as detail,
        null as value,
        {{ merged_masks('active_minutes') }} as active_minutes
    from visits
    where package is not null
    group by 1, 2, 3, 4, 6
{% endfor %}

{{ config(materialized='view') }}

{% set page_types = "'text/html', 'application/xhtml+xml', 'application/pdf', 'application/epub+zip'" %}

with

requests as (
    select * from {{ ref('stg_usage__web_requests') }}
),

logs as (
    select * from {{ ref('stg_usage__web_logs') }}
),

destinations as (
    select * from {{ ref('int_usage__destinations') }}
),

probes as (
    select address from {{ ref('connectivity_probes') }}
),

asset_types as (
    select lower(ltrim(extension, '.')) as extension from {{ ref('asset_extensions') }}
),

placed as (
    select
        requests.*,
        logs.site,
        case when probes.address is null then destinations.package end as package,
        destinations.root_path,
        destinations.home_path,
        destinations.ident,
        -- A 304 has no content type, and neither has a common or combined log.
        case when requests.media_type is null then {{ file_extension('requests.path') }} end as extension
    from requests
    inner join logs on requests.file_id = logs.file_id
    inner join destinations
        on
            requests.logged_date = destinations.logged_date
            and requests.host = destinations.host
            and requests.zim = destinations.zim
    left join probes on requests.path = probes.address
)

select
    file_id,
    site,
    logged_date,
    requested_at,
    {{ local_hour_start('requested_at') }} as hour_started_at,
    host,
    method,
    path,
    status,
    media_type,
    package,
    case
        when
            package is not null and method = 'GET' and status in (200, 304)
            and coalesce(
                media_type in ({{ page_types }}),
                extension not in (select asset_types.extension from asset_types)
            )
            then ltrim(substr(path, length(root_path) + 1), '/')
    end as page,
    package is not null and method = 'GET' and status between 200 and 399
    and path in (home_path, home_path || '/') as is_home_visit,
    ident,
    files_added,
    files_deleted
from placed

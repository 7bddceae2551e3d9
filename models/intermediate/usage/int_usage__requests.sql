{{ config(materialized='view') }}

with

requests as (
    select
        *,
        {{ local_hour_start('requested_at') }} as hour_started_at,
        case when starts_with(path, '/content/') then nullif({{ part_of('path', '/', 3) }}, '') end as zim
    from {{ ref('stg_usage__web_requests') }}
),

logs as (
    select * from {{ ref('stg_usage__web_logs') }}
),

packages as (
    select * from {{ ref('int_usage__packages') }}
    where skipped_because is null
),

probes as (
    select lower(address) as address from {{ ref('connectivity_probes') }}
),

asset_extensions as (
    select lower(ltrim(extension, '.')) as extension from {{ ref('asset_extensions') }}
),

zims as (
    select * from packages
    where kind = 'zim'
),

-- A ZIM's file name ends in its date, and a newer edition is still the same package.
zim_series as (
    select
        host,
        {{ without_zim_date('zim') }} as name,
        min(title) as title
    from zims
    group by 1, 2
),

hosts as (
    select * from packages
    where kind != 'zim'
),

matched as (
    select
        requests.*,
        hosts.ident,
        case
            when zim_series.title is not null then coalesce(zims.title, zim_series.title)
            when lower(requests.path) in (select address from probes) then null
            when hosts.title is not null then hosts.title
            when requests.zim is not null then {{ without_zim_date('requests.zim') }}
            -- What is left on a host of ZIMs is the library, the viewer and their assets.
            when requests.host in (select zim_hosts.host from zims as zim_hosts) then null
            when requests.host not in (select address from probes) then requests.host
        end as package,
        case
            when requests.zim is not null and (zim_series.title is not null or hosts.title is null)
                then '/content/' || requests.zim
            else ''
        end as root,
        case when zim_series.title is null then hosts.home_path end as listed_home_path
    from requests
    left join zims on requests.host = zims.host and requests.zim = zims.zim
    left join zim_series
        on requests.host = zim_series.host and {{ without_zim_date('requests.zim') }} = zim_series.name
    left join hosts on requests.host = hosts.host
),

judged as (
    select
        *,
        ltrim(substr(path, length(root) + 1), '/') as package_path,
        case
            when media_type is null
                then {{ file_extension('path') }} not in (select extension from asset_extensions)
            else
                media_type in (
                    'text/html', 'application/xhtml+xml', 'application/pdf', 'application/epub+zip'
                )
        end as is_document
    from matched
)

select
    judged.file_id,
    logs.site,
    judged.logged_date,
    judged.requested_at,
    judged.hour_started_at,
    judged.host,
    judged.method,
    judged.path,
    judged.status,
    judged.media_type,
    judged.package,
    case
        when
            judged.package is not null
            and judged.method = 'GET'
            and judged.status in (200, 304)
            and judged.is_document
            then judged.package_path
    end as page,
    judged.package is not null and judged.method = 'GET' and judged.status between 200 and 399
    and rtrim(judged.path, '/') = coalesce(judged.listed_home_path, judged.root) as is_home_visit,
    judged.ident,
    judged.files_added,
    judged.files_deleted
from judged
inner join logs on judged.file_id = logs.file_id

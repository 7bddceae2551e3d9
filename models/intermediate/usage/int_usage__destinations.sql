{{ config(materialized='view') }}

with

-- Few, so their patterns cost little. The date lets a build of some days read only those.
destinations as (
    select distinct
        logged_date,
        host,
        zim
    from {{ ref('stg_usage__web_requests') }}
),

packages as (
    select * from {{ ref('int_usage__packages') }}
    where skipped_because is null
),

probes as (
    select lower(address) as address from {{ ref('connectivity_probes') }}
),

-- A ZIM's file name ends in its date, and a newer edition is still the same package.
zim_series as (
    select
        host,
        {{ without_zim_date('zim') }} as name,
        min(title) as title
    from packages
    where kind = 'zim'
    group by 1, 2
),

matched as (
    select
        destinations.*,
        coalesce(zims.title, zim_series.title) as zim_title,
        hosts.title as host_title,
        hosts.home_path,
        hosts.ident,
        destinations.zim != '' and (zim_series.title is not null or hosts.title is null) as is_zim
    from destinations
    left join packages as zims on destinations.host = zims.host and destinations.zim = zims.zim
    left join zim_series
        on
            destinations.host = zim_series.host
            and {{ without_zim_date('destinations.zim') }} = zim_series.name
    left join packages as hosts on destinations.host = hosts.host and hosts.kind != 'zim'
)

select
    logged_date,
    host,
    zim,
    case
        when is_zim then coalesce(zim_title, {{ without_zim_date('zim') }})
        when host_title is not null then host_title
        -- What is left on a host of ZIMs is the library, the viewer and their assets.
        when host in (select zim_series.host from zim_series) then null
        when host not in (select probes.address from probes) then host
    end as package,
    case when is_zim then '/content/' || zim else '' end as root_path,
    case when is_zim then '/content/' || zim else coalesce(home_path, '') end as home_path,
    ident
from matched

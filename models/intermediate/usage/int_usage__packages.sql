{{ config(materialized='view') }}

with

entries as (
    select
        *,
        {{ first_group('url', '^(?:[a-zA-Z]+:)?//([^/?#]+)') }} as authority,
        {{ first_group('url', '//[^/?#]+([^?#]*)') }} as sent_path,
        {{ first_group('url', '//[^/]+.*?/(?:viewer#|content/)([^/?#]+)') }} as sent_zim
    from {{ ref('stg_usage__packages') }}
),

addressed as (
    select
        entry_number,
        title,
        kind,
        url,
        ident,
        nullif({{ normal_host('authority') }}, '') as host,
        case when kind = 'zim' then nullif({{ url_decoded('sent_zim') }}, '') end as zim,
        rtrim({{ url_decoded('sent_path') }}, '/') as url_path
    from entries
),

checked as (
    select
        *,
        case
            when title is null then 'it has no title'
            when kind is null or kind not in ('zim', 'app', 'files') then 'its kind is not zim, app or files'
            when host is null then 'it has no url of the form //host/path'
            when kind = 'zim' and zim is null then 'its url has neither /viewer#NAME nor /content/NAME'
        end as fault
    from addressed
)

select
    entry_number,
    title,
    kind,
    url,
    ident,
    host,
    zim,
    url_path as home_path,
    case
        when fault is not null then fault
        when row_number() over (partition by fault, host, zim order by entry_number) > 1
            then 'an earlier entry has the same address'
    end as skipped_because
from checked

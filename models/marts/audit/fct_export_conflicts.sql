with

conflicts as (
    select
        file_id,
        site,
        'site_is_kept_here' as conflict,
        first_hour_at,
        last_hour_at
    from {{ ref('stg_usage__exports') }}
    -- Of any other site, the latest export stands.
    where site not in (select standing.site from {{ ref('int_usage__standing_exports') }} as standing)

    union all

    select
        file_id,
        site,
        'folded_total_is_cut' as conflict,
        min(first_hour_at) as first_hour_at,
        max(last_hour_at) as last_hour_at
    from {{ ref('int_usage__cut_totals') }}
    group by file_id, site
)

select
    files.file_key,
    conflicts.site,
    conflicts.conflict,
    conflicts.first_hour_at,
    conflicts.last_hour_at
from conflicts
inner join {{ ref('stg_audit__files') }} as files on conflicts.file_id = files.file_id

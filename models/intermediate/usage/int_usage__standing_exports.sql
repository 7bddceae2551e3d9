with

logged_sites as (
    select site from {{ ref('stg_usage__web_logs') }}
    union
    select site from {{ ref('stg_usage__nmon_recordings') }}
),

exports as (
    select
        exports.*,
        files.file_key,
        row_number()
            over (partition by exports.site order by exports.exported_at, files.file_key)
            as export_number
    from {{ ref('stg_usage__exports') }} as exports
    inner join {{ ref('stg_audit__files') }} as files on exports.file_id = files.file_id
    -- A site whose own data is here would count twice.
    where
        exports.site != {{ text_setting('site_name') }}
        and exports.site not in (select * from logged_sites)
)

select * from exports
where not exists (
    select 1 from exports as later
    where
        later.site = exports.site
        and later.export_number > exports.export_number
        and later.first_hour_at <= exports.first_hour_at
        and later.last_hour_at >= exports.last_hour_at
        and (later.includes_devices or not exports.includes_devices)
)

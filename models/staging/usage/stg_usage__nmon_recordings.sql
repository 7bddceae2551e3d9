select
    file_id,
    coalesce(site, {{ text_setting('site_name') }}) as site,
    host,
    -- Five minutes is nmon's own default.
    coalesce(nullif(interval_seconds, 0), 300) as interval_seconds
from {{ source('nmon', 'nmon_recordings') }}

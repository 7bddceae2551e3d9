select
    file_id,
    logged_date,
    case
        when has_no_zone then {{ to_utc('logged_at', caddy_timezone()) }} else logged_at
    end as requested_at,
    {{ normal_host('coalesce(host, ' ~ text_setting('default_web_host') ~ ", '')") }} as host,
    method,
    {{ url_decoded('path') }} as path,
    -- kiwix-serve has each ZIM below /content/<name>.
    case when path like '/content/%' then {{ url_decoded(part_of('path', '/', 3)) }} else '' end as zim,
    status,
    nullif(lower({{ trimmed(part_of('content_type', ';', 1)) }}), '') as media_type,
    files_added,
    files_deleted
from {{ source('web', 'web_requests') }}

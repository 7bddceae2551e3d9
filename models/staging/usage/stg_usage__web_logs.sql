select
    file_id,
    coalesce(site, {{ text_setting('site_name') }}) as site
from {{ source('web', 'web_logs') }}

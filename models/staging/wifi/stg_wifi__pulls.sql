select distinct
    file_id,
    {{ logged_to_utc('pulled_at') }} as pulled_at
from {{ source('wifi', 'wifi_pulls') }}

{{ config(materialized='view') }}

select
    line.file_id,
    client_id,
    radio_id,
    logged_started_at,
    started_at,
    local_date,
    {{ logged_to_utc('line.pulled_at') }} as pulled_at,
    latest_pull_in_pack,
    -- Controllers write a far-off date for a session that has not ended.
    case
        when line.ended_at < timestamp '2099-12-31' then {{ logged_to_utc('line.ended_at') }}
    end as ended_at,
    logs_end,
    line.duration as duration_seconds,
    line.rssi as rssi_dbm
from {{ unnested(ref('stg_wifi__packs'), 'lines', 'line') }}

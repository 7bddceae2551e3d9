{{ config(materialized='view') }}

-- Whatever reads raw or folded rows tells its changes from this view, and so waits for the purge.
-- depends_on: {{ ref('int_usage__purge') }}

with

files as (
    select * from {{ ref('stg_audit__files') }}
),

spans as (
    select
        spans.*,
        -- A log's lines never change until it is read anew. A longer nmon copy gets a new id, and
        -- is folded anew.
        {{ joined_values([
            'files.file_key', 'files.first_loaded_at', 'case when spans.is_folded then spans.file_id end'
        ]) }} as version,
        case
            -- Folded rows keep their dates, whatever the site's time zone has become.
            when spans.is_folded then spans.logged_date - interval '2' day
            when spans.feed = 'web' then spans.first_local_date
            else {{ local_date(add_seconds('spans.first_at', '-' ~ longest_snapshot_seconds())) }}
        end as first_date,
        case
            when spans.is_folded then spans.logged_date + interval '2' day
            when spans.feed = 'web' then spans.last_local_date
            -- A snapshot shortens the next one of another recording.
            else {{ local_date(add_seconds('spans.last_at', longest_snapshot_seconds())) }}
        end as last_date
    from {{ ref('int_usage__log_spans') }} as spans
    inner join files on spans.file_id = files.file_id
)

select
    period,
    version,
    last_at,
    is_folded,
    row_count as logged_row_count,
    case when is_folded then 0 else row_count end as row_count
from {{ unnested('spans', time_steps('first_date', 'last_date', 1, 'day'), 'period') }}

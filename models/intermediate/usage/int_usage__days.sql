{{ config(materialized='incremental', meta={'rows_per_batch': 50000000}) }}

select distinct
    site,
    feed,
    local_date
from {{ by_period(ref('int_usage__hours'), changes=[ref('int_usage__hour_changes')]) }}

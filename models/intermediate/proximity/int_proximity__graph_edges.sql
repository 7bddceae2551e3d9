{{ config(materialized='view') }}

with

nodes as (
    select
        node_id,
        node_imei
    from {{ ref('dim_proximity_devices') }}
    where imei = node_imei
)

select
    pairs.node_1,
    pairs.node_2,
    pairs.weight,
    one.node_imei as imei_1,
    other.node_imei as imei_2
from {{ ref('fct_pairs') }} as pairs
inner join nodes as one on pairs.node_1 = one.node_id
inner join nodes as other on pairs.node_2 = other.node_id

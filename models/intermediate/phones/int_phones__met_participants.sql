{{ config(materialized='view') }}

with

participants as (
    select participant_id from {{ ref('stg_phones__uploads') }}
    where stream = 'bluetooth'
    union
    select participant_id from {{ ref('dim_phone_addresses') }}
)

select participant_id
from participants
where participant_id in (select imei from {{ ref('int_proximity__device_days') }})

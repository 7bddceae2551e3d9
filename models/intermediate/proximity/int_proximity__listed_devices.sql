{{ config(materialized='ephemeral') }}

select * from {{ ref('dim_proximity_devices') }}
where label_source not in ('none', 'generated') or attributes != '{}'

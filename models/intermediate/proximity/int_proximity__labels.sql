{{ config(materialized='view') }}

{# Each origin has the columns below. A device takes the label with the lowest priority number. #}

select
    imei,
    label,
    'participants' as label_source,
    1 as priority,
    false as is_registry
from {{ ref('participants') }}
union all
select
    imei,
    node as label,
    registry as label_source,
    case registry when 'deviceID' then 2 else 3 end as priority,
    true as is_registry
from {{ ref('stg_proximity__registry') }}
where imei is not null and node is not null
union all
-- A study phone goes by its participant's id, which is a pseudonym already.
select
    participant_id as imei,
    participant_id as label,
    'phones' as label_source,
    4 as priority,
    false as is_registry
from {{ ref('int_phones__met_participants') }}

with

labels as (
    select * from {{ ref('int_proximity__labels') }}
),

participants as (
    select * from {{ ref('participants') }}
),

registry as (
    select count(*) as line_count from labels
    where is_registry
),

devices as (
    select imei from {{ ref('int_proximity__device_days') }}
    union
    select imei from labels
),

ranked_labels as (
    select
        *,
        row_number() over (partition by imei order by priority, label) as choice,
        max(label) over (partition by imei, priority) != label as has_label_conflict
    from labels
    where label is not null
),

-- A plain hash would not do: trying every IMEI of a phone model takes a second.
labelled as (
    select
        devices.imei,
        case
            when chosen.label is not null then chosen.label
            when participants.imei is not null or registry.line_count = 0
                then 'n' || {{ keyed_digest('site.secret', 'devices.imei') }}
        end as node_id,
        chosen.label_source,
        coalesce(chosen.has_label_conflict, false) as has_label_conflict,
        participants.attributes
    from devices
    cross join registry
    left join ranked_labels as chosen on devices.imei = chosen.imei and chosen.choice = 1
    left join participants on devices.imei = participants.imei
    left join {{ ref('stg_proximity__site_secret') }} as site on true
)

select
    imei,
    node_id,
    case when node_id is not null then min(imei) over (partition by node_id) end as node_imei,
    coalesce(label_source, case when node_id is null then 'none' else 'generated' end) as label_source,
    has_label_conflict,
    attributes
from labelled

with

measures as (
    select * from {{ ref('int_proximity__node_measures') }}
),

pair_ends as (
    {% for side in [1, 2] %}
        {% if not loop.first %}union all{% endif %}
        select
            node_{{ side }} as node_id,
            meeting_count,
            sighting_count,
            duration_seconds
        from {{ ref('fct_pairs') }}
    {% endfor %}
),

totals as (
    select
        node_id,
        cast(sum(meeting_count) as bigint) as meeting_count,
        cast(sum(sighting_count) as bigint) as sighting_count,
        {{ total_seconds('duration_seconds') }} as duration_seconds
    from pair_ends
    group by node_id
),

described_devices as (
    select
        node_id,
        attributes,
        row_number() over (partition by node_id order by imei) as device_number
    from {{ ref('dim_proximity_devices') }}
    where attributes is not null
)

select
    measures.node_id,
    totals.meeting_count,
    totals.sighting_count,
    totals.duration_seconds,
    measures.degree,
    measures.strength,
    measures.degree_centrality,
    measures.pagerank,
    measures.betweenness,
    measures.is_betweenness_sampled,
    measures.component,
    measures.community,
    coalesce(described_devices.attributes, '{}') as attributes
from measures
inner join totals on measures.node_id = totals.node_id
left join described_devices
    on measures.node_id = described_devices.node_id and described_devices.device_number = 1

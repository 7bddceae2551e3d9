{# The meetings that are edges of the graph: those between two different nodes, in the order of
   their IMEIs. A device that the registry does not name is no node. #}
{% macro meetings_of_nodes(meetings, devices) -%}
    select
        meetings.*,
        case when one.node_imei < other.node_imei then one.node_id else other.node_id end as node_1,
        case when one.node_imei < other.node_imei then other.node_id else one.node_id end as node_2
    from {{ meetings }} as meetings
    inner join {{ devices }} as one on meetings.imei_1 = one.imei
    inner join {{ devices }} as other on meetings.imei_2 = other.imei
    where one.node_id != other.node_id
{%- endmacro %}


{# The one definition of a relationship, for fct_relationships and for the table macro. #}
{% macro classify_relationships(meetings, devices, types) -%}
with

edges as (
    {{ meetings_of_nodes(meetings, devices) }}
)

select
    edges.local_date,
    types.edge_code,
    edges.node_1,
    edges.node_2,
    count(*) as meeting_count,
    cast(sum(edges.duration_minutes) as bigint) as weight
from edges
cross join {{ types }} as types
where
    case edges.location
        when 'public' then types.in_public
        when 'class' then types.in_class
        when 'path' then types.in_path
    end
    and {{ passes('edges.duration_minutes', 'types.duration_test', 'types.minutes') }}
group by edges.local_date, types.edge_code, edges.node_1, edges.node_2, types.count_test, types.meetings
having {{ passes('count(*)', 'types.count_test', 'types.meetings') }}
{%- endmacro %}


{% macro passes(value, test, threshold) -%}
    case {{ test }}
        {%- for operator in ['>', '>=', '<', '<='] %}
        when '{{ operator }}' then {{ value }} {{ operator }} {{ threshold }}
        {%- endfor %}
    end
{%- endmacro %}

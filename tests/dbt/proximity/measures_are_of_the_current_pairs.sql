-- On Trino, `copresence run` computes the measures, and plain dbt would leave them outdated.
{{ config(enabled=target.type == 'trino') }}

with

totals as (
    select 2 * coalesce(sum(weight), 0) as of_pairs from {{ ref('fct_pairs') }}
),

measured as (
    select coalesce(sum(strength), 0) as of_nodes from {{ ref('fct_nodes') }}
)

select *
from totals
cross join measured
where abs(totals.of_pairs - measured.of_nodes) > 1e-10 * totals.of_pairs

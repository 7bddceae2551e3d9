{{ config(materialized='incremental', meta={'period_column': 'period_start'}) }}

{% set period = 'site, feed, horizon, period_start' %}

with

periods as (
    select * from {{ by_period(ref('dim_periods')) }}
),

kpis as (
    select * from {{ ref('kpis') }}
),

parts as (
    select
        site,
        feed,
        'year' as horizon,
        year_start as period_start,
        indicator,
        subject,
        detail,
        value
    from {{ by_period(ref('fct_folded_indicators'), column='year_start') }}

    {% for horizon in ['day', 'week', 'month', 'year'] %}
        union all
        select
            site,
            feed,
            '{{ horizon }}' as horizon,
            {{ start_of(horizon, 'local_date') }} as period_start,
            indicator,
            subject,
            detail,
            value
        from
            {{ by_period(
                ref('fct_indicators'),
                column=start_of(horizon, 'local_date'),
                changes=[ref('int_usage__period_changes')],
                changes_where="horizon = '" ~ horizon ~ "'"
            ) }}
    {% endfor %}
),

-- A site's parts count for itself, and for all sites together if there are several.
members as (
    select
        *,
        site as member
    from periods
    union all
    select distinct
        together.*,
        periods.site as member
    from periods as together
    inner join periods on together.site = {{ all_sites() }} and together.site != periods.site
),

sums as (
    select
        members.site,
        members.feed,
        members.horizon,
        members.period_start,
        parts.indicator,
        parts.subject,
        parts.detail,
        cast(sum(parts.value) as bigint) as value
    from parts
    inner join members
        on
            parts.site = members.member
            and parts.feed = members.feed
            and parts.horizon = members.horizon
            and parts.period_start = members.period_start
    group by 1, 2, 3, 4, 5, 6, 7
),

grouped as (
    select
        {{ period }},
        kpis.kpi,
        kpis.top_n,
        kpis."grouping" = 'detail_per_subject' as is_ranked_per_subject,
        case when kpis."grouping" = 'total' then '' else sums.subject end as subject,
        case when kpis."grouping" in ('total', 'subject') then '' else sums.detail end as detail,
        cast(sum(sums.value) as bigint) as value
    from sums
    inner join kpis on sums.indicator = kpis.indicator
    group by 1, 2, 3, 4, 5, 6, 7, 8, 9

    union all

    select
        {{ period }},
        'total_' || indicator as kpi,
        null as top_n,
        false as is_ranked_per_subject,
        '' as subject,
        '' as detail,
        cast(sum(value) as bigint) as value
    from sums
    group by {{ period }}, indicator
),

ranked as (
    select
        *,
        row_number() over (
            partition by {{ period }}, kpi, case when is_ranked_per_subject then subject end
            order by value desc, subject asc, detail asc
        ) as rank
    from grouped
)

select
    ranked.site,
    ranked.kpi,
    ranked.horizon,
    ranked.period_start,
    periods.period_label,
    periods.is_pending,
    ranked.subject,
    ranked.detail,
    cast(ranked.rank as integer) as rank,
    ranked.value
from ranked
inner join periods
    on
        ranked.site = periods.site
        and ranked.feed = periods.feed
        and ranked.horizon = periods.horizon
        and ranked.period_start = periods.period_start
where ranked.rank <= coalesce(ranked.top_n, ranked.rank)

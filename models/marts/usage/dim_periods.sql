with

site_days as (
    select
        site,
        feed,
        local_date
    from {{ ref('int_usage__days') }}
),

-- A folded year may have no day left. It sets no window, as hours are what retention counts from.
site_dates as (
    select
        *,
        true as has_hours
    from site_days
    union all
    select distinct
        site,
        feed,
        year_start as local_date,
        false as has_hours
    from {{ ref('fct_folded_indicators') }}
),

dates as (
    select * from site_dates
    union all
    select
        {{ all_sites() }} as site,
        feed,
        local_date,
        has_hours
    from site_dates
    where (select count(distinct site) from site_days) > 1
),

extents as (
    select
        site,
        feed,
        min(local_date) filter (where has_hours) as first_date,
        max(local_date) filter (where has_hours) as latest_date
    from dates
    group by site, feed
),

starts as (
    select distinct
        site,
        feed,
        'year' as horizon,
        {{ start_of('year', 'local_date') }} as period_start
    from dates

    {% for horizon, kept in kept_periods().items() %}
        union all
        select
            extents.site,
            extents.feed,
            '{{ horizon }}' as horizon,
            {{ add_periods(horizon, '-steps.back', start_of(horizon, 'extents.latest_date')) }}
                as period_start
        from extents
        cross join (values ({{ range(kept) | join('), (') }})) as steps (back)
    {% endfor %}
),

periods as (
    select
        *,
        case horizon
            {% for horizon in ['day', 'week', 'month', 'year'] %}
                when '{{ horizon }}' then {{ add_periods(horizon, 1, 'period_start') }}
            {% endfor %}
        end as period_end,
        case horizon
            {% for horizon in ['day', 'week', 'month', 'year'] %}
                when '{{ horizon }}' then {{ period_label(horizon, 'period_start') }}
            {% endfor %}
        end as period_label
    from starts
)

select
    periods.site,
    periods.feed,
    periods.horizon,
    periods.period_start,
    periods.period_end,
    periods.period_label,
    coalesce(extents.latest_date >= periods.period_start and extents.latest_date < periods.period_end, false)
        as is_pending
from periods
inner join extents on periods.site = extents.site and periods.feed = extents.feed
where periods.horizon = 'year' or periods.period_end > extents.first_date

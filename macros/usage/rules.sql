{# Rules that more than one model needs. #}

{# The models that turn facts into hourly indicators, as (model, feed). #}
{% macro fact_indicator_models() %}
    {{ return([
        ('int_usage__wifi_hours', 'wifi'),
        ('int_usage__meeting_hours', 'proximity'),
        ('int_usage__phone_hours', 'phones'),
    ]) }}
{% endmacro %}


{# Each site, feed and local_date of `days`, and whether its hours are kept: from a year before the
   seventh-latest date, so that up to six wrong dates purge nothing. #}
{% macro with_retention(days) -%}
    select
        site,
        feed,
        local_date,
        coalesce(
            local_date >= {{ add_periods(
                'year', -1, 'max(case when recency = 7 then local_date end) over (partition by site, feed)'
            ) }},
            true
        ) as is_kept
    from (
        select
            site,
            feed,
            local_date,
            row_number() over (partition by site, feed order by local_date desc) as recency
        from {{ days }}
    ) as ranked_days
{%- endmacro %}


{# Whether the export `later` follows `exports` from the same site, and speaks for this feed. #}
{% macro is_later_export_of(feed) -%}
    exports.site = later.site
    and exports.export_number < later.export_number
    and (later.includes_devices or {{ feed }} in ('web', 'nmon'))
{%- endmacro %}


{# How many periods of each horizon are kept, the pending one included. Years stay for ever. #}
{% macro kept_periods() %}
    {{ return({'day': 7, 'week': 4, 'month': 12}) }}
{% endmacro %}


{% macro all_sites() -%}
    '(all sites)'
{%- endmacro %}


{# The longest time before an nmon snapshot that it can vouch for. #}
{% macro longest_snapshot_seconds() -%}
    21600
{%- endmacro %}


{% macro without_zim_date(name) -%}
    regexp_replace({{ name }}, '_[0-9]{4}-[0-9]{2}[a-z]*\z', '')
{%- endmacro %}


{# Each kept period of a feed with a column for the total of each indicator, 0 if nothing happened. #}
{% macro period_totals(feed, indicators) -%}
    select
        periods.site,
        periods.horizon,
        periods.period_start,
        periods.period_label,
        periods.is_pending
        {%- for indicator in indicators -%},
        coalesce(max(case when kpis.kpi = 'total_{{ indicator }}' then kpis.value end), 0) as {{ indicator }}
        {%- endfor %}
    from {{ ref('dim_periods') }} as periods
    left join {{ ref('fct_kpis') }} as kpis
        on periods.site = kpis.site and periods.horizon = kpis.horizon and periods.period_start = kpis.period_start
    where periods.feed = '{{ feed }}'
    group by periods.site, periods.horizon, periods.period_start, periods.period_label, periods.is_pending
{%- endmacro %}

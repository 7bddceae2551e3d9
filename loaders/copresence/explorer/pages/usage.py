"""The KPIs of one site and period, at any horizon."""

from datetime import date
from typing import Any

import streamlit as st

from copresence.explorer import charts, widgets
from copresence.explorer.publication import Publication

# Each KPI's feed and label.
_HEADLINES = {
    "total_pages_opened": ("web", "Pages opened"),
    "total_package_home_visits": ("web", "Home visits"),
    "total_usage_minutes": ("web", "Minutes in use"),
    "total_wifi_sessions": ("wifi", "Wi-Fi sessions"),
    "total_meetings": ("proximity", "Meetings"),
    "total_phone_rows": ("phones", "Phone rows"),
}
_PERIOD = "site = $site and horizon = $horizon and period_start = $start"
_BARS = 10


def show(publication: Publication) -> None:
    feeds = publication.column("select distinct feed from usage.dim_periods")
    if "web" not in feeds:
        widgets.absent("web requests", "Caddy's or nginx's access logs", "web", "usage")
    if not feeds:
        return
    period = _pick_period(publication)
    totals = {
        row["kpi"]: row["value"]
        for row in publication.rows(
            f"select kpi, value from usage.fct_kpis where {_PERIOD} and kpi ^@ 'total_'", **period
        )
    }
    kept = publication.column(f"select feed from usage.dim_periods where {_PERIOD}", **period)
    headlines = {
        label: totals.get(kpi, 0) for kpi, (feed, label) in _HEADLINES.items() if feed in kept
    }
    if headlines:
        widgets.figures(headlines)

    left, right = st.columns([3, 2])
    with left, widgets.card("Over time"):
        _trend(publication, period)
    with right, widgets.card("Top packages, by home visits"):
        _ranking(publication, period, "rpt_top_packages", "package", "home_visits")
    left, right = st.columns([3, 2])
    with left, widgets.card("Rankings"):
        _any_ranking(publication, period)
    with right, widgets.card("Busiest buildings, by connected hours"):
        _ranking(
            publication,
            period,
            "rpt_busiest_buildings",
            "coalesce(building_key, 'unresolved')",
            "connected_hours",
        )
    with widgets.card("Machines"):
        if "nmon" in feeds:
            _machines(publication, period)
        else:
            widgets.absent("records of its machines", "nmon's files", "nmon", "usage")


def _pick_period(publication: Publication) -> dict[str, Any]:
    columns = st.columns(3)
    sites = publication.column("select distinct site from usage.dim_periods order by site")
    site = columns[0].selectbox("Site", sites, key="site")
    horizon = columns[1].segmented_control(
        "Horizon",
        ["day", "week", "month", "year"],
        default="day",
        required=True,
        format_func=str.capitalize,
        key="horizon",
        width="stretch",
    )
    periods = publication.rows(
        """
        select period_start, period_label || if(bool_or(is_pending), ' (pending)', '') as label
        from usage.dim_periods where site = $site and horizon = $horizon
        group by period_start, period_label order by period_start desc
        """,
        site=site,
        horizon=horizon,
    )
    labels: dict[date, str] = {each["period_start"]: each["label"] for each in periods}
    start = columns[2].selectbox(
        "Period",
        labels,
        format_func=labels.__getitem__,
        help="A pending period holds a feed's latest hour, so more may come.",
    )
    return {"site": site, "horizon": horizon, "start": start}


def _pick_kpi(publication: Publication, period: dict[str, Any], *, totals: bool) -> str | None:
    kpis = publication.column(
        """
        select distinct kpi from usage.fct_kpis
        where site = $site and horizon = $horizon and kpi ^@ 'total_' = $totals order by kpi
        """,
        site=period["site"],
        horizon=period["horizon"],
        totals=totals,
    )
    if not kpis:
        widgets.caption("Nothing was counted at this horizon.")
        return None
    return st.selectbox(
        "Total" if totals else "Ranking",
        [kpi for kpi in (*_HEADLINES, "top_pages") if kpi in kpis]
        + [kpi for kpi in kpis if kpi not in (*_HEADLINES, "top_pages")],
        format_func=lambda kpi: kpi.replace("_", " ").capitalize(),
        label_visibility="collapsed",
        key="total" if totals else "ranking",
    )


def _trend(publication: Publication, period: dict[str, Any]) -> None:
    kpi = _pick_kpi(publication, period, totals=True)
    if kpi is None:
        return
    # The feed's periods in which nothing happened have no KPI row, but belong in the chart.
    feed = publication.value(
        "select feed from usage.fct_indicators where indicator = $indicator limit 1",
        indicator=kpi.removeprefix("total_"),
    )
    rows = publication.frame(
        """
        select period_label as Period, sum(value)::double as Value,
            period_start = $start as is_picked
        from (
            select site, horizon, period_start, period_label, value
            from usage.fct_kpis where kpi = $kpi
            union all
            select site, horizon, period_start, period_label, 0
            from usage.dim_periods where feed = $feed
        )
        where site = $site and horizon = $horizon
        group by period_start, period_label order by period_start
        """,
        kpi=kpi,
        feed=feed,
        **period,
    )
    charts.columns(rows, "Period", "Value", "is_picked", 220)


def _ranking(
    publication: Publication, period: dict[str, Any], report: str, name: str, value: str
) -> None:
    rows = publication.frame(
        f"select {name} as Name, {value} as Value from usage.{report} where {_PERIOD} "
        f"order by rank limit {_BARS}",
        **period,
    )
    if rows.empty:
        widgets.caption("None in this period.")
    else:
        charts.ranking(rows, "Name", "Value", 420)


def _any_ranking(publication: Publication, period: dict[str, Any]) -> None:
    left, right = st.columns(2)
    with left:
        kpi = _pick_kpi(publication, period, totals=False)
    if kpi is None:
        return
    ranked = f"usage.fct_kpis where {_PERIOD} and kpi = $kpi"
    # Several subjects have a first place where the KPI ranks within each, as top_pages does.
    subjects = publication.column(
        f"select subject from {ranked} and rank = 1 order by value desc, subject", kpi=kpi, **period
    )
    if not subjects:
        widgets.caption("None in this period.")
        return
    subject = None
    if len(subjects) > 1:
        subject = right.selectbox("Within", subjects, label_visibility="collapsed")
    rows = publication.frame(
        f"""
        select rank as Rank, subject as Subject, detail as Detail, value as Value
        from {ranked} and subject = coalesce($subject, subject)
        order by rank limit {widgets.MOST_ROWS}
        """,
        kpi=kpi,
        subject=subject,
        **period,
    )
    widgets.table(rows if (rows["Detail"] != "").any() else rows.drop(columns="Detail"))


def _machines(publication: Publication, period: dict[str, Any]) -> None:
    rows = publication.frame(
        """
        select period_label as Period, round(uptime_minutes / 60, 1) as "Hours up",
            round(mean_cpu_busy_percent, 1) as "CPU busy, %",
            round(mean_memory_used_percent, 1) as "Memory used, %",
            network_read_kb as "Received, KB", network_written_kb as "Sent, KB",
            disk_read_kb as "Disk read, KB", disk_written_kb as "Disk written, KB"
        from usage.rpt_uptime where site = $site and horizon = $horizon order by period_start desc
        """,
        site=period["site"],
        horizon=period["horizon"],
    )
    if rows.empty:
        widgets.caption("No machine of this site was recorded.")
    else:
        widgets.table(rows)

"""What was loaded, what was not, and where the feeds have gaps."""

import streamlit as st

from copresence.explorer import charts, widgets
from copresence.explorer.publication import Publication
from copresence.feeds import FEED_NAMES
from copresence.status import published_sections

_DAYS = 90
# By the title of the feed's section in `copresence status`: what is drawn, and a query for it.
_DAILY = {
    "Wi-Fi": (
        "Sessions a day; orange days have a gap in the log.",
        "select day, session_count, uncovered_hours > 0 from wifi.dim_days where is_within_log",
    ),
    "Proximity": (
        "Sightings a day.",
        "select local_date, line_count, false from proximity.fct_sighting_days",
    ),
    "Phones": (
        "Phones with data, a day.",
        "select local_date, count(*), false from phones.fct_phone_days group by all",
    ),
    "Usage": (
        "Web requests a day.",
        "select local_date, sum(value), false from usage.fct_indicators "
        "where indicator = 'requests' group by all",
    ),
}


def show(publication: Publication) -> None:
    sections = published_sections(publication.site, publication.connection)
    (totals,) = publication.rows(
        """
        select count(*) filter (status = 'loaded') as "Files loaded",
            count(*) filter (status = 'refused') as "Files refused",
            coalesce(sum(lines_loaded), 0) as "Lines loaded",
            coalesce(sum(lines_rejected), 0) as "Lines rejected"
        from audit.fct_files
        """
    )
    widgets.figures(totals)
    for section in sections:
        for warning in section.warnings:
            widgets.warn(f"{section.title}: {warning}")

    for number, section in enumerate(sections):
        if number % 2 == 0:
            columns = st.columns(2)
        with columns[number % 2], widgets.card(section.title):
            if section.title in _DAILY:
                _daily(publication, *_DAILY[section.title])
            widgets.caption(*filter(None, [section.headline, *section.lines]))

    with widgets.card("Files"):
        _files(publication)
    _offenders(
        publication,
        "Refused files",
        "select path as File, refusal as Cause from audit.fct_files where status = 'refused' "
        "order by loaded_at desc, path",
    )
    _offenders(
        publication,
        "Rejected lines",
        """
        select feed as Feed, reason as Reason, count(*) as Lines,
            arg_min(path || ':' || line_number, (path, line_number)) as "First line"
        from audit.fct_rejected_lines group by all order by Lines desc, feed, reason
        """,
    )
    _offenders(
        publication,
        "Access points with no place",
        "select name as Name, path as Path from audit.rpt_unresolved_access_points order by all",
    )


def _daily(publication: Publication, meaning: str, query: str) -> None:
    rows = publication.frame(
        f"""
        with counted (day, amount, has_gap) as ({query}),
        days as (
            select unnest(generate_series(
                greatest(min(day), max(day) - {_DAYS - 1}), max(day), interval 1 day
            ))::date as day
            from counted
        )
        select day::varchar as Date, coalesce(amount, 0)::double as Count, has_gap
        from days left join counted using (day) order by day
        """
    )
    if not rows.empty:
        widgets.caption(meaning)
        charts.columns(rows.fillna({"has_gap": False}), "Date", "Count", "has_gap", 140)


def _files(publication: Publication) -> None:
    rows = publication.frame(
        """
        select feed as Feed, count(*) as Files, sum(lines_read)::bigint as "Lines read",
            sum(lines_loaded)::bigint as Loaded, sum(lines_skipped)::bigint as Skipped,
            sum(lines_rejected)::bigint as Rejected,
            strftime(max(loaded_at), '%Y-%m-%d %H:%M UTC') as "Last load"
        from audit.fct_files where status = 'loaded' group by feed order by feed
        """
    )
    if not rows.empty:
        widgets.table(rows)
    if absent := [f"`inbox/{feed}/`" for feed in FEED_NAMES if feed not in set(rows["Feed"])]:
        widgets.note(
            f"Nothing is loaded from {', '.join(absent)}. To add a feed, put its files there and "
            "run `copresence run`."
        )
    widgets.caption("This is as last published. `copresence status` also lists files that wait.")


def _offenders(publication: Publication, title: str, query: str) -> None:
    rows = publication.frame(f"{query} limit {widgets.MOST_ROWS}")
    if not rows.empty:
        with widgets.card(title):
            widgets.table(rows)
            if len(rows) == widgets.MOST_ROWS:
                widgets.caption(f"These are the first {len(rows):,}. The schema `audit` has all.")

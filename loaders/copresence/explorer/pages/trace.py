"""Where one person was, and whom they were with: `copresence trace` in pictures."""

from datetime import timedelta
from typing import Any

import pandas as pd
import streamlit as st

from copresence.explorer import charts, widgets
from copresence.explorer.publication import Publication
from copresence.ingest.report import counted
from copresence.trace import formats, search

_MATCHES = 20
_DAYS_AT_FIRST = 7
_CONTACTS_RANKED = 10
_DAY = "%a %Y-%m-%d"
_CLOCK = "%Y-%m-%d %H:%M"


def show(publication: Publication) -> None:
    question = _question(publication)
    if not question:
        return
    with st.spinner("Tracing"):
        trace = search.trace(publication.connection, question)
    for warning in trace.warnings:
        widgets.warn(warning)
    if not trace.subjects:
        return
    subjects = {subject.label: subject for subject in trace.subjects}
    label = st.selectbox("Device", subjects) if len(subjects) > 1 else trace.subjects[0].label
    subject = subjects[label]
    stays = _local(subject.stays, trace.timezone)
    widgets.figures(
        {
            "Contacts": len(subject.contacts),
            "Stays": len(stays),
            "Buildings": stays["building"].nunique(),
            "Hours seen": stays["minutes"].sum() / 60,
        }
    )
    left, right = st.columns([3, 2])
    with left, widgets.card("Where they were"):
        _timeline(stays)
    with right, widgets.card("Most minutes together"):
        _closest(subject)
    if subject.contacts:
        with widgets.card("Contacts"):
            _contacts(subject, trace.timezone)
    st.download_button("Download as CSV", lambda: formats.as_csv(trace), "trace.csv", "text/csv")
    widgets.caption(
        "A contact means that two devices used one access point at the same time. It is a reason "
        "to ask, not proof that two people met, and people with no connected device are unseen."
    )


def _question(publication: Publication) -> search.Question | None:
    (log,) = publication.rows(
        "select min(day) as first, max(day) as last from wifi.dim_days where session_count > 0"
    )
    if log["first"] is None:
        widgets.absent_wifi()
        return None
    columns = st.columns([3, 3, 3, 1.3, 2])
    text = columns[0].text_input("Find a username", placeholder="Any part of it", key="username")
    matches = _usernames(publication, text.strip())
    username = columns[1].selectbox("Username", matches, disabled=not matches, placeholder="")
    recent = max(log["first"], log["last"] - timedelta(days=_DAYS_AT_FIRST - 1))
    dates = columns[2].date_input(
        "Dates", (recent, log["last"]), log["first"], log["last"], format="YYYY-MM-DD", key="dates"
    )
    depth = columns[3].selectbox(
        "Depth", [1, 2, 3], key="depth", help="2 adds the later contacts of contacts, and so on."
    )
    cumulative = columns[4].number_input(
        "Minutes in all",
        min_value=1,
        value=None,
        placeholder="Off",
        key="cumulative",
        help="Also list people whose overlaps, however short, add up to this.",
    )
    if username is None:
        widgets.note(
            "No username contains that. Give it as the log writes it, hashed if the log is."
            if text.strip()
            else "Type a username, or any part of one."
        )
    elif not dates:
        widgets.note("Choose the dates to trace.")
    else:
        return search.Question(username, dates[0], dates[-1], depth, cumulative)
    return None


def _usernames(publication: Publication, text: str) -> list[str]:
    """A real person is traced only when someone asks for them."""
    if not text and not publication.is_simulated:
        return []
    return publication.column(
        f"""
        select username from wifi.dim_users where contains(lower(username), lower($text))
        order by username <> $text, not starts_with(username, $text), username limit {_MATCHES}
        """,
        text=text,
    )


def _local(rows: list[dict[str, Any]], zone: str) -> pd.DataFrame:
    frame = pd.DataFrame(rows)
    for name in ("started_at", "ended_at"):
        frame[name] = frame[name].dt.tz_localize("UTC").dt.tz_convert(zone).dt.tz_localize(None)
    return frame


def _timeline(stays: pd.DataFrame) -> None:
    """A row for each date, so a stay across midnight is drawn in two pieces."""
    hour = pd.Timedelta(hours=1)
    buildings = stays["building"].fillna("Unresolved")
    longest = stays["minutes"].groupby(buildings).sum().nlargest(len(charts.CATEGORIES) - 1).index
    pieces = pd.DataFrame(
        {
            "Day": f"{midnight:{_DAY}}",
            "since": max((stay["started_at"] - midnight) / hour, 0),
            "until": min((stay["ended_at"] - midnight) / hour, 24),
            "colour": building if building in longest else "Elsewhere",
            "Building": building,
            "Access point": stay["access_point"],
            "From": f"{stay['started_at']:{_CLOCK}}",
            "To": f"{stay['ended_at']:{_CLOCK}}",
        }
        for stay, building in zip(stays.to_dict("records"), buildings, strict=True)
        for midnight in pd.date_range(stay["started_at"].date(), stay["ended_at"].date())
    )
    dates = pd.date_range(stays["started_at"].min().date(), stays["ended_at"].max().date())
    days = list(dates.strftime(_DAY))
    encoding = {
        "x": {"field": "since", **charts.HOUR_OF_DAY},
        "x2": {"field": "until"},
        "y": {**charts.names("Day"), "scale": {"paddingInner": 0.3, "domain": days}},
        "color": {
            "field": "colour",
            "type": "nominal",
            "scale": {"range": charts.CATEGORIES},
            "legend": {"orient": "bottom", "title": None, "columns": 5},
        },
        "tooltip": charts.tooltip(pieces, "Building", "Access point", "From", "To"),
    }
    charts.draw(pieces, {"mark": "bar", "encoding": encoding}, max(24 * len(days) + 100, 290))


def _closest(subject: search.Subject) -> None:
    direct = [each for each in subject.contacts if each["depth"] == 1][:_CONTACTS_RANKED]
    if direct:
        rows = pd.DataFrame(
            {"Person": each["person"], "Minutes": each["minutes"]} for each in direct
        )
        charts.ranking(rows, "Person", "Minutes", 290)
    else:
        widgets.caption("They had no contact on these dates.")


def _contacts(subject: search.Subject, zone: str) -> None:
    contacts = _local(subject.contacts[: widgets.MOST_ROWS], zone)
    rows = pd.DataFrame(
        {
            "Person": contacts["person"],
            "Depth": contacts["depth"],
            "Through": contacts["via"],
            "Minutes": contacts["minutes"].round(),
            "Times": contacts["times"],
            "Kind": contacts["is_contact"].map({True: "contact", False: "cumulative"}),
            "First": contacts["started_at"].dt.strftime(_CLOCK),
            "Places": contacts["places"].str.join(", "),
        }
    )
    if rows["Depth"].max() == 1:
        rows = rows.drop(columns=["Depth", "Through"])
    if contacts["is_contact"].all():
        rows = rows.drop(columns="Kind")
    widgets.table(rows, narrow=("Person", "Through"))
    if len(subject.contacts) > len(rows):
        everyone = counted(len(subject.contacts), "contact")
        widgets.caption(f"These are the first {len(rows):,} of {everyone}. The download has all.")

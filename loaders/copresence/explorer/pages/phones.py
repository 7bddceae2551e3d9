"""Which phones recorded on which days, who has gone quiet, and one phone hour by hour."""

import math
from datetime import date, timedelta
from typing import Any

import pandas as pd
import streamlit as st

from copresence.explorer import charts, widgets
from copresence.explorer.publication import Publication
from copresence.status import phones

_PER_PAGE = 30
_DAYS = 60
_DAYS_BY_HOUR = 14


def show(publication: Publication) -> None:
    status = phones.section(publication.site, publication.connection)
    participants, quiet = status.figures["participants"], set(status.figures["quiet"])
    if not participants:
        widgets.absent("phone data", "Beiwe's decrypted uploads", "phones", "phones")
        return
    widgets.figures(
        {
            "Participants": len(participants),
            "Gone quiet": len(quiet),
            "Days with data": sum(each["days_with_data"] for each in participants),
            "Rows": status.figures["rows"],
        }
    )
    for warning in status.warnings:
        widgets.warn(warning)

    first = min(each["first_day"] for each in participants)
    last = max(each["last_day"] for each in participants)
    columns = st.columns([3, 2, 2])
    text = columns[0].text_input(
        "Find participants", placeholder="Any part of an id", key="participants"
    )
    until = columns[1].date_input("Up to", last, first, last, format="YYYY-MM-DD")
    found = [
        each for each in participants if text.strip().lower() in each["participant_id"].lower()
    ]
    if not found:
        widgets.note("No participant's id contains that.")
        return
    found.sort(key=lambda each: (each["participant_id"] not in quiet, each["participant_id"]))
    pages = math.ceil(len(found) / _PER_PAGE)
    page = columns[2].number_input(f"Page, of {pages:,}", 1, pages) if pages > 1 else 1
    shown = found[(page - 1) * _PER_PAGE : page * _PER_PAGE]

    with widgets.card("Hours with data, by day"):
        _days(publication, shown, quiet, max(first, until - timedelta(days=_DAYS - 1)), until)
    with widgets.card("One phone, by stream and hour"):
        by_id = {each["participant_id"]: each for each in shown}
        picked = by_id[st.selectbox("Participant", by_id, label_visibility="collapsed", width=300)]
        _hours(publication, picked, until)


def _days(
    publication: Publication, shown: list[dict[str, Any]], quiet: set[str], first: date, last: date
) -> None:
    rows = publication.frame(
        """
        select participant_id as Participant, local_date::varchar as Date,
            hours_with_data::double as Hours, stream_count::double as Streams,
            row_count::double as "Rows"
        from (select unnest($ids) as participant_id)
        cross join (select $first + range::integer as local_date from range($days))
        left join phones.fct_phone_days using (participant_id, local_date)
        order by list_position($ids, participant_id), local_date
        """,
        ids=[each["participant_id"] for each in shown],
        first=first,
        days=(last - first).days + 1,
    )
    rows.loc[rows["Participant"].isin(quiet), "Participant"] += " (quiet)"
    encoding = {
        "x": charts.names("Date", labelAngle=0, labelOverlap="greedy", labelSeparation=12),
        "y": charts.names("Participant"),
        "color": charts.shade("Hours", 24),
        "tooltip": charts.tooltip(rows),
    }
    mark = {"type": "rect", "invalid": None, "stroke": "white", "strokeWidth": 2}
    charts.draw(rows, {"mark": mark, "encoding": encoding}, max(24 * len(shown) + 50, 130))
    widgets.caption("Grey is a day with no data. Quiet phones come first.")


def _hours(publication: Publication, participant: dict[str, Any], until: date) -> None:
    last = min(until, participant["last_row_at"].date())
    joined = participant["first_day"] - timedelta(days=1)  # In UTC, it may be the day before.
    first = max(joined, last - timedelta(days=_DAYS_BY_HOUR - 1))
    rows = publication.frame(
        """
        select stream as Stream, strftime(hour_started_at, '%Y-%m-%d %H:%M UTC') as Hour,
            epoch_ms(hour_started_at)::double as since, since + 3600000 as until,
            row_count as "Rows"
        from phones.fct_phone_hours
        where participant_id = $id and hour_started_at >= $first and hour_started_at < $last + 1
        order by stream, hour_started_at
        """,
        id=participant["participant_id"],
        first=first,
        last=last,
    )
    if not rows.empty:
        charts.draw(rows, _hours_spec(rows), 26 * rows["Stream"].nunique() + 60)
    widgets.caption(
        f"Each mark is a UTC hour with data, up to {last}. "
        f"The phone's last row is from {participant['last_row_at']:%Y-%m-%d %H:%M} UTC."
    )


def _hours_spec(rows: pd.DataFrame) -> charts.Spec:
    by_day = {"title": None, "tickCount": "day", "format": "%a %-d %b", "grid": True}
    encoding = {
        "x": {"field": "since", "type": "temporal", "scale": {"type": "utc"}, "axis": by_day},
        "x2": {"field": "until"},
        "y": {**charts.names("Stream"), "scale": {"paddingInner": 0.3}},
        "tooltip": charts.tooltip(rows, "Stream", "Hour", "Rows"),
    }
    return {"mark": {"type": "rect", "color": charts.ACCENT}, "encoding": encoding}

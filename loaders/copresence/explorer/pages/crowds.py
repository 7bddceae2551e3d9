"""How many people were where, through a day and through a week, and how they moved."""

from datetime import date, timedelta
from typing import Any

import pandas as pd
import streamlit as st

from copresence.explorer import building_map, charts, widgets
from copresence.explorer.publication import Publication

_BUILDINGS_RANKED = 8
_ARCS = 30
_BUILDINGS_IN_FLOWS = 10

# Charts tell buildings apart by name, so one that shares its name also gets its key.
_BUILDINGS = """
    create temp view buildings as
    select *,
        case
            when description is null then building_key
            when count(*) over (partition by description) = 1 then description
            else description || ' (' || building_key || ')'
        end as name
    from wifi.dim_buildings
"""


def show(publication: Publication) -> None:
    if not publication.value("select sum(session_count) from wifi.dim_days"):
        widgets.absent_wifi()
        return
    publication.connection.execute(_BUILDINGS)
    left, right = st.columns([1, 5], gap="medium")
    with left:
        day = widgets.pick_day(
            publication, "select day, session_count as amount from wifi.dim_days", "crowds_day"
        )
    slots = _slots(publication, day)
    if not slots:
        widgets.note(f"The log has nothing on {day}.")
        return
    peak = max(slots, key=lambda time: slots[time]["People"] or 0)
    slot = slots[right.select_slider("Time", list(slots), peak, key="time")]
    if not slot["is_covered"]:
        widgets.warn("The log has a gap at this time, so the counts are unknown.")

    left, right = st.columns([3, 2])
    buildings = _buildings(publication, day, slot)
    with left, widgets.card(f"{day:%A} {day.day} {day:%B}, {slot['Time']}"):
        _map(publication, day, slot, buildings)
    with right:
        widgets.figures(
            {
                "People": slot["People"],
                "Devices": slot["Devices"],
                "Day's peak": slots[peak]["People"],
            }
        )
        with widgets.card("People through the day"):
            _day_curve(slots, slot)
            _calendar(publication, day)

    left, right = st.columns([3, 2])
    with left, widgets.card("The week"):
        _week(publication, day, buildings)
    with right, widgets.card("Fullest buildings"):
        known = [each for each in buildings if each["People"]][:_BUILDINGS_RANKED]
        if known:
            charts.ranking(pd.DataFrame(known)[["Building", "People"]], "Building", "People", 270)
        else:
            widgets.caption("Nobody is known to be in a building at this time.")
    with widgets.card("Flows between buildings"):
        _flows(publication, day, slot)


def _slots(publication: Publication, day: date) -> dict[str, dict[str, Any]]:
    """The site's quarter hours by their time. One that the clock repeats is marked."""
    rows = publication.rows(
        """
        select slot_started_at, is_covered, people_count as People, device_count as Devices,
            hour(local_slot_start) + minute(local_slot_start) / 60 as hour,
            strftime(local_slot_start, '%H:%M') || if(
                row_number() over (partition by local_slot_start order by slot_started_at) > 1,
                ' again', ''
            ) as Time
        from wifi.fct_occupancy where level = 'site' and local_date = $day order by slot_started_at
        """,
        day=day,
    )
    return {row["Time"]: row for row in rows}


def _buildings(publication: Publication, day: date, slot: dict[str, Any]) -> list[dict[str, Any]]:
    return publication.rows(
        """
        select building_key, name as Building, area, geometry, lon, lat, People, peak
        from buildings left join (
            select building_key, max(people_count) as peak,
                max(people_count) filter (slot_started_at = $slot) as People
            from wifi.fct_occupancy where level = 'building' and local_date = $day group by all
        ) using (building_key)
        order by People desc nulls last, name
        """,
        day=day,
        slot=slot["slot_started_at"],
    )


def _map(
    publication: Publication, day: date, slot: dict[str, Any], buildings: list[dict[str, Any]]
) -> None:
    placed = building_map.shapes(buildings)
    if not placed:
        widgets.note(
            "No building has an outline, so there is no map. Add them to "
            "`seeds/building.geojson` and run `copresence run`."
        )
        return
    missing = len(buildings) - len(placed)
    areas = {each["building_key"]: each["area"] for each in buildings}
    choices = sorted({areas[key] for key in placed} - {None})
    if len(placed) > building_map.FEW_BUILDINGS and len(choices) > 1:
        area = st.selectbox(
            "Area", choices, None, placeholder="All areas", label_visibility="collapsed", key="area"
        )
        placed = {key: shape for key, shape in placed.items() if area in (None, areas[key])}
    flows = _moves(publication, day, int(slot["hour"]))
    flows = flows[flows["origin"].isin(placed) & flows["destination"].isin(placed)]
    arcs: Any = flows.head(_ARCS).to_dict("records")
    most = max(each["peak"] or 0 for each in buildings)
    building_map.draw(placed, buildings, arcs, most, height=390)
    text = "Lines are the hour's largest flows, keeping right like traffic. Grey is unknown."
    if missing:
        text += f" Not in `seeds/building.geojson`: {missing:,} of {len(buildings):,} buildings."
    widgets.caption(text)


def _day_curve(slots: dict[str, dict[str, Any]], slot: dict[str, Any]) -> None:
    rows = pd.DataFrame(slots.values())[["Time", "hour", "People"]].astype({"People": float})
    rows["is_picked"] = rows["Time"] == slot["Time"]
    picked = [{"filter": "datum.is_picked"}]
    area = {"type": "area", "color": charts.RAMP[1], "line": {"color": charts.ACCENT}}
    spec = {
        "encoding": {
            "x": {"field": "hour", **charts.HOUR_OF_DAY},
            "y": {"field": "People", "type": "quantitative", "title": None},
            "tooltip": charts.tooltip(rows, "Time", "People"),
        },
        "layer": [
            {"mark": {**area, "opacity": 0.6}},
            {"transform": picked, "mark": {"type": "bar", "width": 2, "color": charts.HIGHLIGHT}},
            {
                "transform": picked,
                "mark": {"type": "circle", "size": 90, "color": charts.HIGHLIGHT, "opacity": 1},
            },
        ],
    }
    charts.draw(rows, spec, 270)


def _calendar(publication: Publication, day: date) -> None:
    widgets.caption(
        publication.value(
            """
            select concat_ws(
                ' · ', academic_week, if(public_holiday, 'Public holiday', null), intervention,
                if(uncovered_hours > 0, format('Gaps in the log: {:g} h', uncovered_hours), null)
            )
            from wifi.dim_days where day = $day
            """,
            day=day,
        )
    )


def _week(publication: Publication, day: date, buildings: list[dict[str, Any]]) -> None:
    names = {each["building_key"]: each["Building"] for each in buildings}
    building = st.selectbox(
        "Place",
        sorted(names, key=names.__getitem__),
        index=None,
        format_func=names.__getitem__,
        placeholder="The whole site, or choose a building",
        label_visibility="collapsed",
        key="place",
    )
    monday = day - timedelta(days=day.weekday())
    # Cells overlap a little, so that no seam shows. A repeated time has its larger count.
    rows = publication.frame(
        """
        select strftime(local_slot_start, '%a %-d %b') as Day,
            strftime(local_slot_start, '%H:%M') as Time,
            hour(local_slot_start) + minute(local_slot_start) / 60 as hour, hour + 0.28 as until,
            max(people_count)::double as People
        from wifi.fct_occupancy
        where local_date between $monday and $monday + 6 and level = $level
            and building_key is not distinct from $building
        group by local_slot_start order by local_slot_start
        """,
        monday=monday,
        level="site" if building is None else "building",
        building=building,
    )
    if rows.empty:
        widgets.caption("No session was seen there up to this week.")
        return
    encoding = {
        "x": {"field": "hour", **charts.HOUR_OF_DAY},
        "x2": {"field": "until"},
        "y": {**charts.names("Day"), "scale": {"paddingInner": 0.1}},
        "color": charts.shade("People"),
        "tooltip": charts.tooltip(rows, "Day", "Time", "People"),
    }
    mark = {"type": "rect", "invalid": None, "clip": True}
    charts.draw(rows, {"mark": mark, "encoding": encoding}, 220)


def _moves(publication: Publication, day: date, hour: int | None) -> pd.DataFrame:
    return publication.frame(
        """
        select origin.building_key as origin, destination.building_key as destination,
            origin.name as "From", destination.name as "To", sum(move_count)::bigint as Moves,
            round(sum(transit_seconds) / sum(move_count) / 60, 1) as "Mean minutes"
        from wifi.fct_building_flows
        inner join buildings as origin on origin_building_key = origin.building_key
        inner join buildings as destination on destination_building_key = destination.building_key
        where local_date = $day and local_hour = coalesce($hour, local_hour)
        group by all order by Moves desc, "From", "To"
        """,
        day=day,
        hour=hour,
    )


def _flows(publication: Publication, day: date, slot: dict[str, Any]) -> None:
    span = st.segmented_control(
        "Span",
        ["Whole day", "This hour"],
        default="Whole day",
        required=True,
        label_visibility="collapsed",
        key="span",
    )
    hour = int(slot["hour"]) if span == "This hour" else None
    moves = _moves(publication, day, hour).drop(columns=["origin", "destination"])
    if moves.empty:
        widgets.caption("Nobody was seen to move between buildings in this time.")
        return
    busiest = list(dict.fromkeys(moves[["From", "To"]].to_numpy().flat))[:_BUILDINGS_IN_FLOWS]
    shown = moves[moves["From"].isin(busiest) & moves["To"].isin(busiest)]
    slanted = {"labelAngle": -30, "labelLimit": 110, "labelOverlap": False}
    is_dark = f"datum.Moves > {shown['Moves'].max() / 2}"
    spec = {
        "encoding": {
            "x": {"field": "To", "type": "nominal", "axis": slanted},
            "y": {"field": "From", "type": "nominal"},
            "tooltip": charts.tooltip(shown),
        },
        "layer": [
            {
                "mark": {"type": "rect", "stroke": "white", "strokeWidth": 2},
                "encoding": {"color": charts.shade("Moves", legend=False)},
            },
            {
                "mark": "text",
                "encoding": {
                    "text": {"field": "Moves", "type": "quantitative", "format": ","},
                    "color": {
                        "condition": {"test": is_dark, "value": "white"},
                        "value": charts.INK,
                    },
                },
            },
        ],
    }
    left, right = st.columns([3, 2], gap="medium")
    with left:
        charts.draw(shown, spec, 390)
    with right:
        widgets.table(moves.head(widgets.MOST_ROWS))

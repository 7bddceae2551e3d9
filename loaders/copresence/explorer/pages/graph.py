"""Who met whom on one date, by type of relationship, under thresholds that the reader sets."""

import math
from datetime import date
from typing import Any

import streamlit as st

from copresence.explorer import charts, network, widgets
from copresence.explorer.publication import Publication
from copresence.sql import identifier
from copresence.status.proximity import NO_SCANS

_NODES_DRAWN = 120
_EDGES_DRAWN = 1500
_COMPARISONS = {">": "over", ">=": "at least", "<": "under", "<=": "at most"}


def show(publication: Publication) -> None:
    if not publication.value("select exists (from proximity.fct_pair_days)"):
        _explain_absence(publication)
        return
    drawing, controls = st.columns([5, 2])
    with drawing:
        left, right = st.columns(2)
        with left:
            day = widgets.pick_day(
                publication,
                "select local_date as day, kept_count as amount from proximity.fct_sighting_days",
                "graph_day",
            )
        centre = right.text_input("Around one node", placeholder="Its label", key="node").strip()
    if not publication.value(
        "select exists (from proximity.fct_pair_days where local_date = $day)", day=day
    ):
        with drawing:
            widgets.note(f"No two nodes met on {day}.")
        return

    with controls:
        colours = _select_edges(publication, day)
    with drawing:
        (totals,) = publication.rows(
            """
            select count(distinct node) as Nodes, count(distinct (node_1, node_2)) as Pairs,
                count(*) // 2 as Edges
            from (select node_1, node_2, unnest([node_1, node_2]) as node from edges)
            """
        )
        with st.container(border=True):
            _draw(publication, day, centre, colours)
        widgets.figures(totals)
    with drawing, widgets.card("Strongest edges"):
        widgets.table(
            publication.frame(
                f"""
                select node_1 as Node, node_2 as Other, Type, Meetings, Minutes from edges
                where $centre in ('', node_1, node_2)
                order by Minutes desc, node_1, node_2, Type limit {widgets.MOST_ROWS}
                """,
                centre=centre,
            )
        )


def _explain_absence(publication: Publication) -> None:
    if publication.value("select exists (from proximity.fct_sighting_days)"):
        widgets.note("The sightings give no meeting of two nodes. The page Data health says why.")
    else:
        widgets.absent("Bluetooth sightings", "their exports", "bluetooth", "proximity")


def _select_edges(publication: Publication, day: date) -> dict[str, str]:
    """Fills the temporary table `edges`, and returns each type's colour."""
    is_placed = publication.value(
        """
        select exists (
            from proximity.fct_meetings
            where local_date = $day and location in ('public', 'class', 'path')
        )
        """,
        day=day,
    )
    if not is_placed:
        widgets.note(
            f"This shows every pair that met, since on this date {NO_SCANS}. Put scans in "
            "`inbox/wifi_scans/` and run `copresence run`."
        )
        publication.connection.execute(
            """
            create temp table edges as
            select node_1, node_2, 'Met' as Type, meeting_count as Meetings,
                duration_minutes as Minutes
            from proximity.fct_pair_days where local_date = ?
            """,
            [day],
        )
        return {"Met": charts.ACCENT}

    thresholds: dict[str, float] = {}
    colours, shown = {}, []
    for number, kind in enumerate(_types(publication)):
        colour = colours[kind["name"]] = charts.CATEGORIES[number % len(charts.CATEGORIES)]
        with st.container(border=True, gap=None):
            with st.container(horizontal=True, vertical_alignment="center"):
                widgets.legend_entry(colour, kind["name"])
                key = f"{kind['edge_code']}_shown"
                if st.toggle("Show", True, key=key, label_visibility="collapsed"):
                    shown.append(kind["edge_code"])
            thresholds |= _sliders(kind)
    arguments = ", ".join(f"{identifier(name)} := {value}" for name, value in thresholds.items())
    publication.connection.execute(
        f"""
        create temp table edges as
        select node_1, node_2, name as Type, meeting_count as Meetings, weight as Minutes
        from proximity.relationships({arguments})
        inner join proximity.dim_relationship_types using (edge_code)
        where local_date = ? and list_contains(?::varchar[], edge_code)
        """,
        [day, shown],
    )
    widgets.caption(
        "The first slider picks meetings by their length, and the second counts those picked. "
        "To keep a threshold, write it in `seeds/relationship_types.csv`."
    )
    return colours


def _types(publication: Publication) -> list[dict[str, Any]]:
    """The closest ties first, so that they get the strongest colours."""
    return publication.rows(
        "from proximity.dim_relationship_types order by duration_test like '<%', in_class, name"
    )


def _sliders(kind: dict[str, Any]) -> dict[str, float]:
    """By the names of the table macro's parameters."""
    left, right = st.columns(2)
    minutes, meetings = f"{kind['edge_code']}_minutes", f"{kind['edge_code']}_meetings"
    step = 1.0 if kind["minutes"].is_integer() else 0.1
    return {
        minutes: left.slider(
            f"Minutes {_COMPARISONS[kind['duration_test']]}",
            0.0,
            float(max(30, 3 * math.ceil(kind["minutes"]))),
            kind["minutes"],
            step,
            format="%g",
            key=minutes,
        ),
        meetings: right.slider(
            f"Meetings {_COMPARISONS[kind['count_test']]}",
            0,
            max(10, 2 * kind["meetings"]),
            kind["meetings"],
            key=meetings,
        ),
    }


def _draw(publication: Publication, day: date, centre: str, colours: dict[str, str]) -> None:
    """Nodes are chosen and placed by the date's pairs, so they stay put while a slider moves."""
    ends = """(
        select unnest([node_1, node_2]) as node, unnest([node_2, node_1]) as other, sighting_count
        from proximity.fct_pair_days where local_date = $day
    )"""
    nodes = publication.column(
        f"select node from {ends} group by node order by count(*) desc, node "
        f"limit {_NODES_DRAWN + 1}",
        day=day,
    )
    if not centre and len(nodes) > _NODES_DRAWN:
        centre = nodes[0]
        widgets.caption(
            f"More than {_NODES_DRAWN} nodes met on this date, so this is the circle of {centre}, "
            "who met the most. Name another node above."
        )
    if centre:
        others = publication.column(
            f"select other from {ends} where node = $centre order by sighting_count desc, other",
            day=day,
            centre=centre,
        )
        if not others:
            widgets.note(f"No node with the label {centre} met anyone on {day}.")
            return
        nodes = [centre, *others][:_NODES_DRAWN]
        if len(others) >= _NODES_DRAWN:
            widgets.caption(f"Drawn: the {_NODES_DRAWN - 1} most seen of {len(others):,} it met.")

    among = "node_1 in (select unnest($nodes)) and node_2 in (select unnest($nodes))"
    pairs = publication.rows(
        f"""
        select node_1, node_2, sighting_count from proximity.fct_pair_days
        where local_date = $day and {among} order by node_1, node_2
        """,
        day=day,
        nodes=nodes,
    )
    edges = publication.frame(
        f"from edges where {among} order by Minutes desc, node_1, node_2, Type", nodes=nodes
    )
    placed = network.positions(tuple(tuple(pair.values()) for pair in pairs))
    network.draw(placed, edges.head(_EDGES_DRAWN), colours, centre)
    widgets.caption("Thick lines are many minutes. A pale node has no edge in this picture.")
    if len(edges) > _EDGES_DRAWN:
        widgets.caption(f"Drawn: the {_EDGES_DRAWN:,} strongest of their {len(edges):,} edges.")

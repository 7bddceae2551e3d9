"""The social graph as a file for GraphVisual, Gephi, networkx or a spreadsheet."""

import json
import re
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

from copresence.database import Connection, records, scalar
from copresence.errors import UserError
from copresence.exports.files import write_csv
from copresence.ingest.report import counted
from copresence.sql import identifier, literal
from copresence.status.proximity import NO_SCANS

PAIR_CODE = "pair"
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# GEXF gives these a meaning of its own.
_GEXF_NAMES = ("id", "label", "pid", "start", "end", "viz", "parents", "spells", "slices")


@dataclass(frozen=True)
class Graph:
    edges: str  # A query for edge_code, node_1, node_2, weight and further figures.
    notes: list[str]


def select_graph(published: Connection, first: date, last: date, *, pairs: bool) -> Graph:
    """The relationships of these dates, or the pairs where no meeting has a location."""
    dates = f"local_date between '{first}' and '{last}'"
    (meetings,) = records(
        published,
        f"""
        select count(*) as total, count(*) filter (location = 'unknown') as unknown,
            count(*) filter (location in ('public', 'class', 'path')) as placed
        from proximity.fct_meetings where {dates}
        """,
    )
    notes = []
    if not meetings["total"]:
        known = scalar(
            published,
            "select min(local_date) || ' to ' || max(local_date) from proximity.fct_meetings",
        )
        notes.append(
            f"There are no meetings on these dates. The study runs from {known}."
            if known
            else "There are no meetings. `copresence status` says why."
        )
    elif not pairs and not meetings["placed"]:
        pairs = True
        notes.append(f"This gives the pairs, with the code `{PAIR_CODE}`: {NO_SCANS}.")
    elif not pairs and meetings["unknown"]:
        notes.append(
            f"Left out {counted(meetings['unknown'], 'meeting')} on dates with no Wi-Fi scans. "
            "--pairs includes them."
        )
    edges = f"""
        select edge_code, node_1, node_2, sum(weight)::bigint as weight,
            sum(meeting_count)::bigint as meeting_count, count(*) as days
        from proximity.fct_relationships where {dates}
    """
    if pairs:
        # A meeting that began before the first date is still one of these dates' meetings.
        edges = f"""
            select '{PAIR_CODE}' as edge_code, node_1, node_2,
                sum(sighting_count)::bigint as weight,
                sum(meeting_count - if(local_date = '{first}', 0, continuation_count))::bigint
                    as meeting_count,
                count(*) as days, round(sum(duration_seconds), 6) as duration_seconds
            from proximity.fct_pair_days where {dates}
        """
    return Graph(f"{edges} group by all order by edge_code, node_1, node_2", notes)


def write_graph(published: Connection, graph: Graph, file_format: str, path: Path) -> None:
    if file_format == "csv":
        _write_table(published, graph, path)
    elif file_format == "edges":
        _write_edge_list(published, graph, path)
    else:
        _write_xml(published, graph, file_format, path)


def _write_edge_list(published: Connection, graph: Graph, path: Path) -> None:
    """GraphVisual splits each line on blanks, so a blank in a label becomes an underscore."""
    edges = published.execute(graph.edges).fetchall()
    labels: dict[str, str] = {}
    for label in sorted({label for edge in edges for label in edge[1:3]}):
        word = re.sub(r"\s", "_", label)
        if labels.setdefault(word, label) != label:
            raise UserError(
                f'The labels "{labels[word]}" and "{label}" would both be {word} in an edge list. '
                "Rename one in seeds/participants.csv, or choose another --format."
            )
    words = {label: word for word, label in labels.items()}
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write("edges\n")
        file.writelines(
            f"{code} {words[one]} {words[other]} {weight}\n"
            for code, one, other, weight, *_ in edges
        )


def _write_table(published: Connection, graph: Graph, path: Path) -> None:
    """One row per edge, with the attributes of both its nodes."""
    names = published.execute(
        "select distinct unnest(json_keys(attributes)) from proximity.fct_nodes order by 1"
    ).fetchall()
    attributes = "".join(
        f", json_extract_string(of_{side}.attributes, {literal('/' + name)})"
        f" as {identifier(f'node_{side}_{name}')}"
        for side in (1, 2)
        for (name,) in names
    )
    query = f"""
        select edges.* {attributes} from ({graph.edges}) as edges
        inner join proximity.fct_nodes as of_1 on node_1 = of_1.node_id
        inner join proximity.fct_nodes as of_2 on node_2 = of_2.node_id
        order by edge_code, node_1, node_2
    """
    write_csv(published, query, path)


def _write_xml(published: Connection, graph: Graph, file_format: str, path: Path) -> None:
    import networkx as nx

    # A pair with several types has parallel edges.
    network: nx.MultiGraph[str] = nx.MultiGraph()
    for node in records(
        published,
        f"""
        select * from proximity.fct_nodes
        where node_id in (select unnest([node_1, node_2]) from ({graph.edges})) order by node_id
        """,
    ):
        network.add_nodes_from([(_xml_text(node.pop("node_id")), _node_data(node))])
    for number, edge in enumerate(records(published, graph.edges)):
        one, other = _xml_text(edge.pop("node_1")), _xml_text(edge.pop("node_2"))
        network.add_edge(one, other, key=number, **edge)
    with path.open("wb") as file:
        (nx.write_gexf if file_format == "gexf" else nx.write_graphml)(network, file)


def _node_data(node: dict[str, Any]) -> dict[str, Any]:
    attributes = json.loads(node.pop("attributes"))
    return node | {
        f"participant_{name}" if name in node or name in _GEXF_NAMES else name: _xml_text(value)
        for name, value in attributes.items()
        if value is not None
    }


def _xml_text(text: str) -> str:
    return _NOT_IN_XML.sub(lambda match: ascii(match[0])[1:-1], text)

"""Measures of the social graph. They are the same whichever engine built its edges.

networkx and pandas are imported when needed, since most builds keep the last result.
"""

from collections.abc import Iterable, Sequence
from heapq import nlargest
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

from xxhash import xxh3_64_hexdigest

if TYPE_CHECKING:
    import networkx as nx
    import pandas as pd
    from duckdb import DuckDBPyConnection as Connection
    from duckdb import DuckDBPyRelation as Relation

COLUMNS = {
    "node_id": "varchar",
    "degree": "integer",
    "strength": "double",
    "degree_centrality": "double",
    "pagerank": "double",
    "betweenness": "double",
    "is_betweenness_sampled": "boolean",
    "component": "integer",
    "community": "integer",
}

_SEED = 1
# Betweenness walks every edge from each source, so the sources are sampled beyond this many steps.
_BETWEENNESS_STEPS = 2_500_000
_FEWEST_SOURCES = 8
# Beyond this many edges, communities are found among each node's strongest ties.
_COMMUNITY_EDGES = 200_000
_FEWEST_TIES = 3


def node_measures(pairs: Sequence[tuple[str, str, float]]) -> "pd.DataFrame":
    """One row of COLUMNS for each node of (node, node, weight). Equal input gives equal output."""
    import networkx as nx
    import pandas as pd

    # Numbers, because a set of text has another order in each process.
    numbers: dict[str, int] = {}
    graph: nx.Graph[int] = nx.Graph()
    graph.add_weighted_edges_from(
        (numbers.setdefault(one, len(numbers)), numbers.setdefault(other, len(numbers)), weight)
        for one, other, weight in pairs
    )
    sources = max(_FEWEST_SOURCES, _BETWEENNESS_STEPS // len(pairs))
    is_sampled = sources < len(graph)
    measures = {
        "node_id": dict(enumerate(numbers)),
        "degree": dict(graph.degree()),
        "strength": dict(graph.degree(weight="weight")),
        "degree_centrality": nx.degree_centrality(graph),
        "pagerank": nx.pagerank(graph, tol=1e-6 / len(graph), max_iter=200),
        "betweenness": nx.betweenness_centrality(
            graph, k=sources if is_sampled else None, seed=_SEED
        ),
        "is_betweenness_sampled": is_sampled,
        "component": _numbered(nx.connected_components(graph)),
        "community": _numbered(nx.community.louvain_communities(_thinned(graph), seed=_SEED)),
    }
    return pd.DataFrame(measures)


def measures_of(edges: "Relation", session: "Connection") -> "Relation":
    """The COLUMNS of the nodes in int_proximity__graph_edges."""
    if pairs := edges.order("imei_1, imei_2").select("node_1, node_2, weight").fetchall():
        measures = session.from_df(node_measures(pairs))
    else:
        measures = session.sql(f"select {', '.join(f'null as {name}' for name in COLUMNS)}")
    columns = [f"cast({name} as {kind}) as {name}" for name, kind in COLUMNS.items()]
    return measures.filter("node_id is not null").select(", ".join(columns))


def code_version() -> str:
    """Changes whenever the same pairs might give other measures."""
    return f"{xxh3_64_hexdigest(Path(__file__).read_bytes())} {version('networkx')}"


def _thinned(graph: "nx.Graph[int]") -> "nx.Graph[int]":
    if graph.number_of_edges() <= _COMMUNITY_EDGES:
        return graph
    ties = max(_FEWEST_TIES, _COMMUNITY_EDGES // len(graph))
    thinned = type(graph)()
    thinned.add_weighted_edges_from(
        (node, other, weight)
        for node, others in graph.adjacency()
        for weight, other in nlargest(ties, ((tie["weight"], n) for n, tie in others.items()))
    )
    return thinned


def _numbered(groups: Iterable[set[int]]) -> dict[int, int]:
    """Each node's group, counted from 1 and the largest first."""
    in_order = sorted(groups, key=lambda group: (-len(group), min(group)))
    return {node: number for number, group in enumerate(in_order, 1) for node in group}

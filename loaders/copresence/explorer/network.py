"""A drawing of a small graph whose pairs may have several edges."""

from functools import lru_cache

import networkx as nx
import numpy as np
import pandas as pd
from numpy.typing import NDArray

from copresence.explorer import charts

_LABELLED = 60
_HEIGHT = 590
_STEPS = 300
# Between the edges of one pair, as a share of the drawing's width.
_SPACING = 0.004


@lru_cache(maxsize=8)
def positions(pairs: tuple[tuple[str, str, int], ...]) -> pd.DataFrame:
    """x and y, from 0 to 1, for the nodes of (node, node, sightings). Sightings pull closer."""
    graph: nx.Graph[str] = nx.Graph()
    graph.add_weighted_edges_from(
        (one, other, 1 + 2 / np.log2(2 + sightings)) for one, other, sightings in pairs
    )
    distances = nx.floyd_warshall_numpy(graph)
    # Parts that never met lie near, so that each has room.
    is_joined = np.isfinite(distances)
    distances[~is_joined] = max(0.6 * distances[is_joined].max(), 4)
    points = _spread(distances)
    placed = pd.DataFrame({"x": points.real, "y": points.imag}, index=list(graph))
    least, most = placed.min(), placed.max()
    return 0.5 + (placed - (least + most) / 2) / (most - least).clip(lower=4)


def _spread(distances: NDArray[np.float64]) -> NDArray[np.complex128]:
    """Points about that far apart, by stress majorization.

    networkx's Kamada-Kawai layout has the same aim, but takes over a second at this size.
    """
    count = len(distances)
    weights = 1 / (distances + np.diag(np.full(count, np.inf))) ** 2
    # Each starts where its distances from two far nodes put it, with a nudge to part equals.
    one = distances.sum(axis=1).argmax()
    other = np.minimum(distances[one], distances[distances[one].argmax()]).argmax()
    points: NDArray[np.complex128] = distances[one] + 1j * distances[other]
    points += 0.1 * np.exp(1j * np.arange(count))
    for _ in range(_STEPS):
        apart = points[:, None] - points
        wanted = points + apart * (distances / np.abs(apart).clip(1e-9))
        points += 0.9 * ((weights * wanted).sum(axis=1) / weights.sum(axis=1) - points)
    return points


def draw(placed: pd.DataFrame, edges: pd.DataFrame, colours: dict[str, str], centre: str) -> None:
    lines = _lines(placed, edges)
    nodes = placed.rename_axis("Node").reset_index()
    counts = pd.concat([edges["node_1"], edges["node_2"]]).value_counts()
    nodes["Edges"] = counts.reindex(nodes["Node"], fill_value=0).to_numpy()
    nodes["fill"] = np.where(nodes["Edges"] > 0, charts.INK, charts.UNKNOWN)
    nodes.loc[nodes["Node"] == centre, "fill"] = charts.HIGHLIGHT
    axis = {"type": "quantitative", "axis": None, "scale": {"domain": [-0.04, 1.05]}}
    position = {"x": {"field": "x", **axis}, "y": {"field": "y", **axis}}
    label = {"type": "text", "dy": -13, "fontSize": 11, "limit": 80}
    named = {**position, "text": {"field": "Node"}}
    halo = {"stroke": "white", "strokeWidth": 3, "strokeJoin": "round", "opacity": 0.85}
    layers = [
        {
            "data": {"name": "lines"},
            "mark": {"type": "rule", "opacity": 0.6, "strokeCap": "round"},
            "encoding": {
                **position,
                "x2": {"field": "x2"},
                "y2": {"field": "y2"},
                "color": {
                    "field": "Type",
                    "type": "nominal",
                    "scale": {"domain": list(colours), "range": list(colours.values())},
                    "legend": None,
                },
                "strokeWidth": {
                    "field": "Minutes",
                    "type": "quantitative",
                    "scale": {"type": "sqrt", "range": [0.7, 3.5], "zero": True},
                    "legend": None,
                },
                "tooltip": charts.tooltip(lines, "Pair", "Type", "Meetings", "Minutes"),
            },
        },
        {
            "data": {"name": "nodes"},
            "mark": {"type": "circle", "size": 130, "opacity": 1, "stroke": "white"},
            "encoding": {
                **position,
                "fill": {"field": "fill", "type": "nominal", "scale": None},
                "tooltip": charts.tooltip(nodes, "Node", "Edges"),
            },
        },
        {"data": {"name": "named"}, "mark": {**label, **halo}, "encoding": named},
        {"data": {"name": "named"}, "mark": {**label, "color": charts.INK}, "encoding": named},
    ]
    datasets = {"lines": lines, "nodes": nodes, "named": nodes.nlargest(_LABELLED, "Edges")}
    charts.draw(None, {"datasets": datasets, "layer": layers}, _HEIGHT)


def _lines(placed: pd.DataFrame, edges: pd.DataFrame) -> pd.DataFrame:
    """The edges of one pair run side by side. The weakest come first, to lie underneath."""
    start, end = placed.loc[edges["node_1"]].to_numpy(), placed.loc[edges["node_2"]].to_numpy()
    pair = edges.groupby(["node_1", "node_2"])["Type"]
    lane = (pair.cumcount() - (pair.transform("size") - 1) / 2).to_numpy(float)
    along = end - start
    across = along[:, ::-1] * [1, -1] / np.linalg.norm(along, axis=1, keepdims=True).clip(1e-9)
    shift = across * lane[:, None] * _SPACING
    ends = pd.DataFrame(np.hstack([start + shift, end + shift]), columns=["x", "y", "x2", "y2"])
    names = edges["node_1"].astype(str) + " and " + edges["node_2"].astype(str)
    return ends.join(edges[["Type", "Meetings", "Minutes"]]).assign(Pair=names)[::-1]

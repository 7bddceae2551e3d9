import math
from itertools import combinations

import pytest

from copresence import graph


def cliques_in_a_ring(count, size):
    names = [[f"{clique}-{member}" for member in range(size)] for clique in range(count)]
    inside = [(one, other, 3.0) for clique in names for one, other in combinations(clique, 2)]
    return inside + [(names[n - 1][0], names[n][1], 0.5) for n in range(count)]


def test_measures_of_a_star_and_a_separate_pair():
    pairs = [("hub", "a", 1.0), ("hub", "b", 2.0), ("hub", "c", 4.0), ("x", "y", 1.0)]
    measures = graph.node_measures(pairs)
    assert list(measures) == list(graph.COLUMNS)
    hub = measures.set_index("node_id").loc["hub"]
    assert (hub.degree, hub.strength, hub.is_betweenness_sampled) == (3, 7, False)
    assert hub.degree_centrality == pytest.approx(3 / 5)
    assert hub.betweenness == pytest.approx(3 / math.comb(5, 2))
    assert list(measures.component) == list(measures.community) == [1, 1, 1, 1, 2, 2]
    assert measures.pagerank.sum() == pytest.approx(1)


def test_a_large_graph_is_sampled_repeatably_and_keeps_its_communities(monkeypatch):
    monkeypatch.setattr(graph, "_BETWEENNESS_STEPS", 1000)
    monkeypatch.setattr(graph, "_COMMUNITY_EDGES", 300)
    pairs = cliques_in_a_ring(6, 12)
    measures = graph.node_measures(pairs)
    assert measures.is_betweenness_sampled.all()
    assert measures.equals(graph.node_measures(pairs))
    cliques = measures.node_id.str.split("-").str[0]
    assert len(set(zip(cliques, measures.community, strict=True))) == 6
    assert measures.community.nunique() == 6

"""The graph measures of the cluster's pairs. dbt runs no Python model on Trino."""

import pyarrow as pa

from copresence import graph
from copresence.cluster.connection import Cluster
from copresence.cluster.landing import Landing
from copresence.database import connect_without_disk

MODEL = "int_proximity__node_measures"
_EDGES = ("node_1", "node_2", "weight", "imei_1", "imei_2")


def land_node_measures(cluster: Cluster, landing: Landing) -> None:
    rows = cluster.query(
        f"select {', '.join(_EDGES)} from {cluster.catalog}.intermediate.int_proximity__graph_edges"
    )
    edges = pa.table({name: [row[at] for row in rows] for at, name in enumerate(_EDGES)})
    with connect_without_disk() as session:
        graph.measures_of(session.from_arrow(edges), session).to_table("measures")
        landing.land_built(session, "measures", MODEL)

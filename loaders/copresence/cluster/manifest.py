"""What dbt builds on the cluster, from the manifest of its last full build there."""

import json
from typing import Any

from copresence.cluster.connection import Cluster
from copresence.site import Site


def built_tables(site: Site, cluster: Cluster) -> dict[tuple[str, str], dict[str, Any]]:
    """The node of each of the project's Iceberg tables, by schema and name."""
    nodes = json.loads((site.trino_target / "manifest.json").read_bytes())["nodes"].values()
    named = {
        (node["schema"].lower(), node["alias"].lower()): node
        for node in nodes
        if node["resource_type"] in ("model", "seed", "snapshot")
    }
    return {key: named[key] for key in cluster.tables() & named.keys()}

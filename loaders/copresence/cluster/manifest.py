"""The project as dbt last parsed it for the cluster."""

import json
from dataclasses import dataclass
from typing import Any

from copresence.site import Site


@dataclass(frozen=True)
class Node:
    package: str
    name: str
    schema: str
    alias: str
    materialization: str
    is_by_period: bool
    is_published: bool
    is_built_locally: bool
    description: str
    columns: dict[str, dict[str, Any]]

    @property
    def is_of_package(self) -> bool:
        return self.package == "copresence"

    @property
    def has_history(self) -> bool:
        """Whether it may hold rows that no build can make again."""
        is_appended_to = self.materialization == "incremental" and not self.is_by_period
        return is_appended_to or self.materialization == "snapshot"


def has_manifest(site: Site) -> bool:
    return (site.trino_target / "manifest.json").exists()


def read_nodes(site: Site) -> list[Node]:
    nodes = json.loads((site.trino_target / "manifest.json").read_bytes())["nodes"].values()
    return [_node(each) for each in nodes if each["resource_type"] in ("model", "seed", "snapshot")]


def _node(parsed: dict[str, Any]) -> Node:
    config = parsed["config"]
    is_incremental = config["materialized"] == "incremental"
    return Node(
        package=parsed["package_name"],
        name=parsed["name"],
        schema=parsed["schema"].lower(),
        alias=parsed["alias"].lower(),
        materialization=config["materialized"],
        is_by_period=is_incremental and config["incremental_strategy"] == "changed_periods",
        is_published=not config["database"],
        is_built_locally=bool(
            config["meta"].get("seed_key") or config["meta"].get("built_locally")
        ),
        description=parsed["description"],
        columns=parsed["columns"],
    )

"""A build on Trino: read seeds and purge at the site, land, build on the cluster, link back."""

import time
import uuid
from collections.abc import Sequence
from dataclasses import replace

from copresence.cluster import links, moving, node_measures, upkeep
from copresence.cluster.connection import Cluster
from copresence.cluster.landing import Landing
from copresence.cluster.manifest import Node, has_manifest, read_nodes
from copresence.cluster.parts import LAST_FORGOTTEN
from copresence.cluster.storage import Storage
from copresence.cluster.tables import published_tables
from copresence.database import open_raw, scalar
from copresence.dbt import Outcome, run_dbt
from copresence.engine import Engine, Plan
from copresence.inputs import Inputs, record_published
from copresence.site import Site
from copresence.sql import identifier

_PURGED_FEEDS = {"web", "nmon"}
_TIDY_AFTER_SECONDS = 86_400


class TrinoEngine(Engine):
    def __init__(self, site: Site, cluster: Cluster) -> None:
        super().__init__(site)
        self._cluster = cluster
        self._storage = Storage(site)
        self._nodes: list[Node] = []
        self._was_empty = False
        self._tidied = site.state / "cluster-tidied"
        # Exists, with dbt's last invocation, while the cluster's tables are the published ones.
        self._unchanged = site.state / "cluster-as-published"

    def last_invocation(self) -> str:
        return upkeep.read_mark(self._cluster, "_build") if has_manifest(self.site) else ""

    def build(self, plan: Plan) -> Outcome:
        with open_raw(self.site) as raw:
            secret = scalar(raw, "select secret from raw.site_secret")
            forgotten = scalar(raw, f"select coalesce({LAST_FORGOTTEN}::varchar, '')")
        landing = Landing(self.site, self._cluster, self._storage, secret)
        upkeep.wait_for_other_writers(self._cluster)
        self._was_empty = not self._cluster.tables()
        if self._was_empty:
            upkeep.write_mark(self._cluster, "_forgotten", forgotten)
        # Someone may have been forgotten while the site was on DuckDB.
        if is_outdated := forgotten != upkeep.read_mark(self._cluster, "_forgotten"):
            plan = replace(plan, changed_feeds=None, full_refresh=True)
        if not plan.is_routine:
            self._dbt(["parse", "--write-json"], plan)
        self._nodes = read_nodes(self.site)

        self._tidy_daily()
        self._build_locally(plan)
        self._land(landing, plan)
        outcome = self._build_on_cluster(landing, plan)
        if is_outdated:
            upkeep.write_mark(self._cluster, "_forgotten", forgotten)
        upkeep.write_mark(self._cluster, "_publication", str(uuid.uuid4()))
        self._link(plan)
        return outcome

    def after_publishing(self, *, has_withdrawn_rows: bool) -> None:
        if has_withdrawn_rows and not self._was_empty:
            self._tidy()
        self._unchanged.write_text(self.last_invocation())

    def _tidy_daily(self) -> None:
        """Before a build, so that readers have had time to leave the publication before last."""
        is_due = not self._tidied.exists() or (
            time.time() - self._tidied.stat().st_mtime > _TIDY_AFTER_SECONDS
        )
        published = self._unchanged.read_text() if self._unchanged.exists() else None
        if is_due and published == self.last_invocation():
            self._tidy()
        self._unchanged.unlink(missing_ok=True)

    def _tidy(self) -> None:
        ours = {(node.schema, node.alias) for node in self._nodes}
        tables = [key for key in self._cluster.tables() if key in ours or key[0] == "state"]
        upkeep.delete_old_versions(self._cluster, tables)
        self._tidied.touch()

    def _local_nodes(self) -> list[Node]:
        """Those that DuckDB builds before the cluster starts."""
        return [n for n in self._nodes if n.is_built_locally and n.name != node_measures.MODEL]

    def _build_locally(self, plan: Plan) -> None:
        if plan.changed_feeds is None:
            selected = [f"+{node.name}" for node in self._local_nodes()]
            run_dbt(self.site, ["build", "--resource-type", "model", "seed", "--select", *selected])
        elif _PURGED_FEEDS.intersection(plan.changed_feeds):
            run_dbt(self.site, ["run", "--select", "int_usage__purge"], routine=True)

    def _land(self, landing: Landing, plan: Plan) -> None:
        upkeep.write_mark(self._cluster, "_landing", "unfinished")
        with open_raw(self.site) as raw:
            landing.land_raw(raw)
            for node in self._local_nodes():
                relation = f"{identifier(node.schema)}.{identifier(node.alias)}"
                landing.land_built(raw, relation, node.alias)
        upkeep.write_mark(self._cluster, "_landing", "finished")
        moving.drop_unfinished_snapshots(self._cluster, self._nodes)
        if not plan.is_routine:
            is_newer_here = plan.is_moving or plan.is_erasing
            moving.send_history(
                self.site, self._cluster, landing, self._nodes, replace=is_newer_here
            )

    def _build_on_cluster(self, landing: Landing, plan: Plan) -> Outcome:
        """In two parts, with the graph measures computed here in between."""
        measured = f"{node_measures.MODEL}+"
        outcome = self._dbt([*self.arguments(plan), "--exclude", measured], plan)
        if has_new_pairs := "fct_pairs" in outcome.models:
            node_measures.land_node_measures(self._cluster, landing)
        if has_new_pairs or any(not (n.is_of_package or n.is_built_locally) for n in self._nodes):
            rest = self._dbt(self.arguments(plan, within=measured), plan)
            outcome.models |= rest.models
            outcome.tests += rest.tests
        return outcome

    def _dbt(self, arguments: Sequence[str], plan: Plan) -> Outcome:
        # A folder of its own, or each change of target would have dbt parse the project anew.
        command = [*arguments, "--target-path", str(self.site.trino_target)]
        return run_dbt(self.site, command, routine=plan.is_routine, target="trino")

    def _link(self, plan: Plan) -> None:
        tables = published_tables(self._cluster, self._nodes)
        if plan.is_routine:
            links.link(self.site, tables)
            return
        # From here on the site is on the cluster, even if this run ends before it publishes.
        record_published(self.site, Inputs(target="trino", withdrawals=None))
        links.link(self.site, tables, with_rows=False)
        try:
            views = [n for n in self._nodes if n.is_published and n.materialization == "view"]
            selected = [f"package:{node.package},{node.name}" for node in views]
            run_dbt(self.site, ["run", "--select", *selected])
            run_dbt(self.site, ["run-operation", "copresence.create_table_macros"])
        finally:
            links.link(self.site, tables)
        moving.drop_local_intermediates(self.site, keep={n.alias for n in self._local_nodes()})

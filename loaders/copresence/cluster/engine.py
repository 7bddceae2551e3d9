"""A build on Trino: read seeds and purge at the site, land, build on the cluster, link back."""

import time
from collections.abc import Sequence

from copresence.cluster import links, moving, node_measures, upkeep
from copresence.cluster.connection import Cluster
from copresence.cluster.landing import Landing
from copresence.cluster.storage import Storage
from copresence.cluster.tables import built_tables, published_tables
from copresence.database import open_raw, scalar
from copresence.dbt import Outcome, run_dbt
from copresence.engine import BUILD, TEST, Engine, Plan
from copresence.project import seed_names
from copresence.site import Site
from copresence.sql import identifier

# The models with `meta.built_locally` that DuckDB builds before the cluster starts, by schema.
_LOCAL_MODELS = {
    "stg_wifi__buildings": "staging",
    "stg_usage__packages": "staging",
    "int_usage__purge": "intermediate",
}
_PURGED_FEEDS = {"web", "nmon"}
_TIDY_AFTER_SECONDS = 86_400


class TrinoEngine(Engine):
    def __init__(self, site: Site, cluster: Cluster) -> None:
        super().__init__(site)
        self._cluster = cluster
        Storage(site)  # Refuses a missing setting before the cluster is asked anything.
        self._was_empty = False
        self._tidied = site.state / "cluster-tidied"
        # Exists, with dbt's last invocation, while the cluster's tables are the published ones.
        self._unchanged = site.state / "cluster-as-published"

    def last_invocation(self) -> str:
        if not (self.site.trino_target / "manifest.json").exists():
            return "no manifest"
        return upkeep.last_invocation(self._cluster)

    def build(self, plan: Plan) -> Outcome:
        with open_raw(self.site) as raw:
            secret = scalar(raw, "select secret from raw.site_secret")
        landing = Landing(self.site, self._cluster, secret)
        upkeep.wait_for_other_writers(self._cluster)
        self._was_empty = not self._cluster.tables()
        self._tidy_daily()
        self._build_locally(plan)
        self._land(landing)
        moving.drop_unfinished_snapshots(self._cluster)
        if not plan.is_routine:
            is_newer_here = plan.is_moving or plan.is_erasing
            moving.send_snapshots(self.site, self._cluster, landing, replace=is_newer_here)

        measured = f"{node_measures.MODEL}+"
        outcome = self._on_cluster([*self.arguments(plan), "--exclude", measured], plan.is_routine)
        if "fct_pairs" in outcome.models:
            node_measures.land_node_measures(self._cluster, landing)
            refresh = ["--full-refresh"] if plan.full_refresh else []
            rest = self._on_cluster([*BUILD, *refresh, "--select", measured], plan.is_routine)
            outcome.models |= rest.models
            outcome.tests += rest.tests
        self._link(with_views=not plan.is_routine)
        if not plan.is_routine:
            moving.drop_local_intermediates(self.site, keep=set(_LOCAL_MODELS))
        return outcome

    def test(self) -> Outcome:
        upkeep.wait_for_other_writers(self._cluster)
        outcome = self._on_cluster(TEST, routine=False)
        self._link(with_views=True)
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
        tables = [(table.schema, table.name) for table in built_tables(self.site, self._cluster)]
        states = [key for key in self._cluster.tables() if key[0] == "state"]
        upkeep.delete_old_versions(self._cluster, tables + states)
        self._tidied.touch()

    def _build_locally(self, plan: Plan) -> None:
        if plan.changed_feeds is None:
            selected = [*seed_names(), *(f"+{model}" for model in _LOCAL_MODELS)]
            run_dbt(self.site, [*BUILD, "test", "--select", *selected])
        elif _PURGED_FEEDS.intersection(plan.changed_feeds):
            run_dbt(self.site, ["run", "--select", "int_usage__purge"], routine=True)

    def _land(self, landing: Landing) -> None:
        with open_raw(self.site) as raw:
            landing.land_raw(raw)
            for name, schema in (dict.fromkeys(seed_names(), "main") | _LOCAL_MODELS).items():
                landing.land_built(raw, f"{schema}.{identifier(name)}", name)

    def _on_cluster(self, arguments: Sequence[str], routine: bool) -> Outcome:
        # A folder of its own, or each change of target would have dbt parse the project anew.
        options = ["--target-path", str(self.site.trino_target)]
        options += [] if routine else ["--write-json"]
        return run_dbt(self.site, [*arguments, *options], routine=routine, target="trino")

    def _link(self, *, with_views: bool) -> None:
        upkeep.mark_tested(self._cluster)
        tables = published_tables(self.site, self._cluster)
        if with_views:
            links.link(self.site, tables, with_rows=False)
            views = "package:copresence,config.materialized:view,config.access:public"
            run_dbt(self.site, ["run", "--select", views])
            run_dbt(self.site, ["run-operation", "copresence.create_table_macros"])
        links.link(self.site, tables)

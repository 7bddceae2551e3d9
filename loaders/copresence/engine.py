"""What a build asks of the database that runs the models, and DuckDB's answer."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from copresence.dbt import Outcome, run_dbt
from copresence.feeds import feed_class
from copresence.site import Site


@dataclass(frozen=True)
class Plan:
    # None checks every model and tests all history. A list makes it a routine run.
    changed_feeds: list[str] | None
    full_refresh: bool = False
    is_erasing: bool = False
    is_moving: bool = False

    @property
    def is_routine(self) -> bool:
        return self.changed_feeds is not None


class Engine:
    def __init__(self, site: Site) -> None:
        self.site = site

    def last_invocation(self) -> str:
        """Of dbt, if the site's own files do not tell."""
        return ""

    def build(self, plan: Plan) -> Outcome:
        """Leaves warehouse.duckdb tested and ready to be published."""
        if plan.is_moving and not plan.full_refresh:
            from copresence.cluster.links import unlink

            unlink(self.site)
        return run_dbt(self.site, self.arguments(plan), routine=plan.is_routine)

    def after_publishing(self, *, has_withdrawn_rows: bool) -> None:
        """DuckDB's file is compacted on its way."""

    def arguments(self, plan: Plan, within: str = "") -> list[str]:
        """`within` is a selector that narrows the plan."""
        command = ["build", "--fail-fast", "--exclude-resource-type", "unit_test", "exposure"]
        command += ["--full-refresh"] if plan.full_refresh else []
        selectors = [""] if plan.changed_feeds is None else self._downstream_of(plan.changed_feeds)
        selected = [",".join(filter(None, (each, within))) for each in selectors]
        return [*command, "--select", *selected] if any(selected) else command

    def _downstream_of(self, feeds: list[str]) -> list[str]:
        # All but our views. Leaving those out with --exclude would drop each test that reads one.
        kinds = [f"config.materialized:{kind}" for kind in ("table", "incremental", "snapshot")]
        kinds += [] if self.site.is_checkout else ["package:this"]
        sources = [source for feed in feeds for source in feed_class(feed).sources]
        selected = [f"source:copresence.{source}.*+,{kind}" for source in sources for kind in kinds]
        return ["tag:ledger", *selected]


@contextmanager
def open_engine(site: Site, target: str) -> Iterator[Engine]:
    if target == "duckdb":
        yield Engine(site)
        return
    from copresence.cluster.connection import open_cluster
    from copresence.cluster.engine import TrinoEngine

    with open_cluster(site) as cluster:
        yield TrinoEngine(site, cluster)

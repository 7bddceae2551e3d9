"""Bring the published file up to date, building no more than what has changed."""

from dataclasses import replace

from copresence.database import open_raw
from copresence.dbt import Outcome, run_dbt
from copresence.engine import Engine, Plan, open_engine
from copresence.errors import UserError
from copresence.feeds import FEED_NAMES
from copresence.inputs import (
    Inputs,
    build_stamp,
    current_inputs,
    published_inputs,
    record_published,
)
from copresence.site import Site


def build_and_publish(
    site: Site, *, full_refresh: bool = False, target: str | None = None
) -> Outcome | None:
    """Returns None, without starting dbt, when the published file is already up to date.

    Without a `target`, the site stays on the one that it was last published from.
    """
    published = published_inputs(site)
    if published.target == "duckdb" and _is_on_trino(site):  # A backup has no record.
        if not target:
            raise UserError(
                "This site was last built on Trino. Say where to go on, with "
                "`copresence run --target trino` or `--target duckdb`."
            )
        published = Inputs(target="unknown")
    inputs = current_inputs(site, target or published.target)
    with open_engine(site, inputs.target) as engine:
        plan = _plan(inputs, published, engine, full_refresh=full_refresh)
        if not plan:
            return None
        if plan.is_erasing:
            from copresence.forget import traces

            traces.clear_before_rebuild(site)
        outcome = engine.build(plan)
        _publish(site, engine, inputs, published)
        if plan.is_erasing:
            traces.clear_after_publishing(site)
        with open_raw(site) as raw:
            build = build_stamp(site, raw)
        stamp = engine.last_invocation()
        record_published(site, replace(inputs, build=build, cluster_build=stamp, is_erasing=False))
    return outcome


def test_and_publish(site: Site) -> Outcome:
    """Publish what a plain `dbt build` built, after testing all of its history."""
    if not site.warehouse.exists():
        raise UserError("Nothing is built yet. Run `copresence run`, or `dbt build` first.")
    published = published_inputs(site)
    inputs = current_inputs(site, published.target)
    if inputs.is_erasing:
        raise UserError("A `copresence forget` has not finished. `copresence run` finishes it.")
    if _is_on_trino(site):
        raise UserError("On Trino only `copresence run` publishes, as it lands the inputs first.")
    outcome = run_dbt(site, ["test", "--exclude-resource-type", "unit_test"])
    _publish(site, Engine(site), inputs, published)
    # That build may have had other vars or a selection, so the next run checks every model.
    record_published(site, Inputs(withdrawals=published.withdrawals, target=inputs.target))
    return outcome


def _is_on_trino(site: Site) -> bool:
    if site.published_inputs.exists():
        return published_inputs(site).target == "trino"
    from copresence.cluster.links import has_links

    return site.warehouse.exists() and has_links(site)


def _plan(inputs: Inputs, published: Inputs, engine: Engine, *, full_refresh: bool) -> Plan | None:
    is_moving = inputs.target != published.target
    if full_refresh or inputs.is_erasing:
        return Plan(None, full_refresh=True, is_erasing=inputs.is_erasing, is_moving=is_moving)
    setup = (inputs.project, inputs.build, engine.last_invocation())
    if is_moving or setup != (published.project, published.build, published.cluster_build):
        return Plan(None, is_moving=is_moving)
    if inputs == published:
        return None
    return Plan(
        [name for name in FEED_NAMES if inputs.feeds.get(name) != published.feeds.get(name)]
    )


def _publish(site: Site, engine: Engine, inputs: Inputs, published: Inputs) -> None:
    from copresence.publish import publish

    has_withdrawn_rows = (
        inputs.is_erasing
        or inputs.withdrawals != published.withdrawals
        or inputs.target != published.target
    )
    publish(site, compact_first=has_withdrawn_rows)
    engine.after_publishing(has_withdrawn_rows=has_withdrawn_rows)

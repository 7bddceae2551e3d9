"""Bring the published file up to date, building no more than what has changed."""

import json
import os
from dataclasses import asdict, dataclass
from pathlib import Path

from xxhash import xxh3_128

from copresence.database import open_raw, scalar
from copresence.dbt import Outcome, run_dbt
from copresence.errors import UserError
from copresence.feeds import FEED_NAMES, feed_class
from copresence.ingest import ledger
from copresence.project import PROJECT_DIR
from copresence.site import Site

_PROJECT_FILES = ("dbt_project.yml", "profiles.yml", "package-lock.yml")
_PROJECT_FOLDERS = ("macros", "models", "seeds", "snapshots", "tests")
_DBT_SUFFIXES = (".sql", ".yml", ".yaml", ".md", ".csv", ".geojson", ".py")


@dataclass(frozen=True)
class Inputs:
    """Everything that a publication was made from. Losing the record only costs a full build."""

    project: str
    build: str
    feeds: dict[str, str]
    withdrawals: int


def build_and_publish(site: Site, *, full_refresh: bool = False) -> Outcome | None:
    """Returns None, without starting dbt, when the published file is already up to date."""
    if not is_erasing(site):
        return _build_and_publish(site, full_refresh=full_refresh)
    from copresence.forget import traces

    traces.clear_before_rebuild(site)
    outcome = _build_and_publish(site, full_refresh=True)
    traces.clear_after_publishing(site)
    return outcome


def is_erasing(site: Site) -> bool:
    """Whether someone is forgotten in the raw tables, but not yet everywhere."""
    with open_raw(site) as connection:
        return bool(scalar(connection, "select count(*) from raw.forgotten where not is_erased"))


def _build_and_publish(site: Site, *, full_refresh: bool) -> Outcome | None:
    inputs, published = _current_inputs(site), _published_inputs(site)
    if inputs == published and not full_refresh:
        return None
    arguments = ["build", "--fail-fast", "--exclude-resource-type", "unit_test", "exposure"]
    routine = False
    if full_refresh:
        arguments.append("--full-refresh")
    elif published and (published.project, published.build) == (inputs.project, inputs.build):
        routine = True
        changed = [
            name for name in FEED_NAMES if inputs.feeds.get(name) != published.feeds.get(name)
        ]
        arguments += ["--select", "tag:ledger", *_downstream_of(site, changed)]
    outcome = run_dbt(site, arguments, routine=routine)
    _publish(site, inputs, published, is_current=True)
    return outcome


def _downstream_of(site: Site, feeds: list[str]) -> list[str]:
    """All but our views. Leaving those out with --exclude would drop each test that reads one."""
    kinds = [f"config.materialized:{kind}" for kind in ("table", "incremental", "snapshot")]
    kinds += [] if site.is_checkout else ["package:this"]
    sources = [source for feed in feeds for source in feed_class(feed).sources]
    return [f"source:copresence.{source}.*+,{kind}" for source in sources for kind in kinds]


def test_and_publish(site: Site) -> Outcome:
    """Publish what a plain `dbt build` built, after testing all of its history."""
    if not site.warehouse.exists():
        raise UserError("Nothing is built yet. Run `copresence run`, or `dbt build` first.")
    if is_erasing(site):
        raise UserError("A `copresence forget` has not finished. `copresence run` finishes it.")
    inputs = _current_inputs(site)
    outcome = run_dbt(site, ["test", "--exclude-resource-type", "unit_test"])
    # That build may have had other vars or a selection, so the next run checks every model.
    _publish(site, inputs, _published_inputs(site), is_current=False)
    return outcome


def is_up_to_date(site: Site) -> bool:
    return _current_inputs(site) == _published_inputs(site)


def _publish(site: Site, inputs: Inputs, published: Inputs | None, *, is_current: bool) -> None:
    from copresence.publish import publish

    compacted = published.withdrawals if published else 0
    publish(site, compact_first=inputs.withdrawals != compacted)
    record = Inputs(inputs.project, _build_stamp(site), inputs.feeds, inputs.withdrawals)
    if not is_current:
        record = Inputs("", "", {}, compacted)
    (site.state / "published.json").write_text(json.dumps(asdict(record)))


def _published_inputs(site: Site) -> Inputs | None:
    try:
        record = Inputs(**json.loads((site.state / "published.json").read_text()))
    except (OSError, ValueError, TypeError):
        return None
    return record if site.published.exists() else None


def _current_inputs(site: Site) -> Inputs:
    with open_raw(site) as connection:
        feeds = ledger.versions(connection)
        withdrawals = scalar(connection, "select max(withdrawals) from raw.storage")
    return Inputs(_project_digest(site), _build_stamp(site), feeds, withdrawals)


def _build_stamp(site: Site) -> str:
    """Changes when a plain dbt command, a failed run or a crash has written to a working file."""
    with open_raw(site) as connection:
        invocation = scalar(connection, "select max(last_invocation) from raw.builds")
    files = [path for path in (site.warehouse, Path(f"{site.warehouse}.wal")) if path.exists()]
    return f"{invocation} {[(path.stat().st_size, path.stat().st_mtime_ns) for path in files]}"


def _project_digest(site: Site) -> str:
    digest = xxh3_128()
    for root in dict.fromkeys((site.folder, PROJECT_DIR)):
        paths = [root / name for name in _PROJECT_FILES if (root / name).exists()]
        for folder in _PROJECT_FOLDERS:
            below = root / ("tests/dbt" if (root, folder) == (PROJECT_DIR, "tests") else folder)
            paths += sorted(path for path in below.rglob("*") if path.suffix in _DBT_SUFFIXES)
        for path in paths:
            content = path.read_bytes()
            _check_is_utf8(path.relative_to(root), content)
            digest.update(os.fsencode(path.relative_to(root)) + b"\0" + content)
    return digest.hexdigest()


def _check_is_utf8(name: Path, content: bytes) -> None:
    """dbt would stop at such a file too, but without naming it."""
    try:
        content.decode()
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise UserError(
            f"{name} cannot be used: line {line} is in another encoding; save it as UTF-8."
        ) from error

"""What a publication was made from, by which a run knows how much it has to build."""

import json
import os
from dataclasses import asdict, dataclass, field
from pathlib import Path

from xxhash import xxh3_128

from copresence.database import Connection, open_raw, scalar
from copresence.errors import UserError
from copresence.ingest import ledger
from copresence.project import PROJECT_DIR
from copresence.site import Site

_PROJECT_FILES = ("dbt_project.yml", "profiles.yml", "package-lock.yml")
_PROJECT_FOLDERS = ("macros", "models", "seeds", "snapshots", "tests")
_DBT_SUFFIXES = (".sql", ".yml", ".yaml", ".md", ".csv", ".geojson", ".py")


@dataclass(frozen=True)
class Inputs:
    """Losing this record only costs a full build."""

    project: str = ""
    # Changes when a plain dbt command, a failed run or a crash has written to a working file.
    build: str = ""
    feeds: dict[str, str] = field(default_factory=dict)
    withdrawals: int | None = 0  # None if not known, which has the next publication compacted.
    # Whether someone is forgotten in the raw tables, but not yet everywhere.
    is_erasing: bool = False
    target: str = "duckdb"
    # The same as `build` for a cluster, which only a run asks.
    cluster_build: str = field(default="", compare=False)


def current_inputs(site: Site, target: str) -> Inputs:
    with open_raw(site) as raw:
        feeds = ledger.versions(raw)
        withdrawals = scalar(raw, "select max(withdrawals) from raw.storage")
        is_erasing = scalar(raw, "select count(*) > 0 from raw.forgotten where not is_erased")
        build = build_stamp(site, raw)
    return Inputs(_project_digest(site), build, feeds, withdrawals, is_erasing, target)


def build_stamp(site: Site, raw: Connection) -> str:
    invocation = scalar(raw, "select max(last_invocation) from raw.builds")
    files = [path for path in (site.warehouse, Path(f"{site.warehouse}.wal")) if path.exists()]
    return f"{invocation} {[(path.stat().st_size, path.stat().st_mtime_ns) for path in files]}"


def published_inputs(site: Site) -> Inputs:
    try:
        record = Inputs(**json.loads(site.published_inputs.read_text()))
    except (OSError, ValueError, TypeError):
        return Inputs()
    return record if site.published.exists() else Inputs(target=record.target)


def record_published(site: Site, inputs: Inputs) -> None:
    draft = site.published_inputs.with_suffix(".draft")
    draft.write_text(json.dumps(asdict(inputs)))
    draft.replace(site.published_inputs)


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

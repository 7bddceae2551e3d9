"""Copy a site, at one moment, to a folder that is itself a site."""

import os
import shutil
import tempfile
from pathlib import Path

from copresence.database import connect, open_raw
from copresence.errors import UserError
from copresence.inputs import published_inputs
from copresence.site import Site

# The inbox is not ours to manage, and dbt writes the others afresh.
_LEFT_OUT = ("inbox", "logs", "target", ".git", ".venv")
_STATE_KEPT = ("published.json", "simulated")


def back_up(site: Site, folder: Path) -> int:
    """The folder appears whole or not at all. Returns its size in bytes."""
    folder = folder.resolve()
    if site.is_checkout:
        raise UserError("The checkout is the example site; `copresence demo` makes it again.")
    if folder.is_relative_to(site.folder):
        raise UserError(f"{folder} is inside the site. Name a folder elsewhere.")
    if folder.exists() and any(folder.iterdir()):
        raise UserError(f"{folder} holds other files. Name a new or empty folder.")
    folder.parent.mkdir(parents=True, exist_ok=True)

    def left_out(parent: str, names: list[str]) -> list[str]:
        if Path(parent) == site.state:
            return [name for name in names if name not in _STATE_KEPT]
        if Path(parent) == site.folder:
            return [*_LEFT_OUT, *(path.name for path in site.leftovers())]
        return ["copresence"] if Path(parent) == site.folder / "dbt_packages" else []

    with site.lock(), tempfile.TemporaryDirectory(prefix=".draft-", dir=folder.parent) as drafts:
        # Opening a database applies the log that a crash has left, and fails if dbt has it open.
        with open_raw(site) as raw:
            raw.execute("checkpoint")
        if site.warehouse.exists():
            with connect(site.warehouse) as warehouse:
                warehouse.execute("checkpoint")
        draft = Path(drafts) / "site"
        shutil.copytree(site.folder, draft, ignore=left_out, copy_function=_copy_durably)
        if published_inputs(site).target != "duckdb":
            # The cluster will delete the files that this reads. And without the record, a copy that
            # is only tried out does not build on the cluster of the site itself.
            Site(draft).published.unlink(missing_ok=True)
            Site(draft).published_inputs.unlink()
        draft.chmod(0o700)
        draft.replace(folder)
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def _copy_durably(source: str, target: str) -> None:
    shutil.copy2(source, target)
    with Path(target).open("rb") as written:
        os.fsync(written.fileno())

"""A site's folder: where its files are, and who may write to it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path

import click

from copresence.errors import ExitCode, UserError
from copresence.project import PROJECT_DIR
from copresence.settings import Settings, read_settings

_DATABASE_HEADER_BYTES = 3 * 4096


class Site:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.project_file = self.folder / "dbt_project.yml"
        self.inbox = self.folder / "inbox"
        self.seeds = self.folder / "seeds"
        self.internal = self.folder / "internal.duckdb"
        self.warehouse = self.folder / "warehouse.duckdb"
        self.published = self.folder / "published.duckdb"
        self.state = self.folder / ".copresence"
        self.simulation_marker = self.state / "simulated"
        self.published_inputs = self.state / "published.json"
        self.trino_target = self.folder / "target/trino"
        self.last_run = self.state / "last-run.json"

    @classmethod
    def open(cls, folder: Path) -> "Site":
        site = cls(folder)
        if not site.project_file.is_file():
            raise UserError(
                f"{site.folder} is not a site, as it has no dbt_project.yml. "
                "Name one with --site DIR, or make one with `copresence init DIR`."
            )
        site.settings  # noqa: B018 - A fault in them stops every command at once.
        return site

    @cached_property
    def settings(self) -> Settings:
        return read_settings(self.project_file)

    @property
    def is_checkout(self) -> bool:
        """The repository holds the models itself; every other site uses them as a package."""
        return self.folder == PROJECT_DIR

    def leftovers(self) -> list[Path]:
        """What a killed process leaves: drafts of databases, and rows spilled to disk."""
        drafts = ("compacting-*.duckdb*", ".copresence/published.duckdb*", ".copresence/*.parquet")
        patterns = (*drafts, "*.duckdb.tmp")
        return [path for pattern in patterns for path in self.folder.glob(pattern)]

    @contextmanager
    def lock(self, wait_seconds: float = 2) -> Iterator[None]:
        """Become the only process that opens the working databases."""
        from filelock import FileLock, Timeout

        self.state.mkdir(exist_ok=True)
        holder = self.state / "lock-holder"
        lock = FileLock(self.state / "lock")
        try:
            lock.acquire(timeout=wait_seconds)
        except Timeout:
            who = holder.read_text() if holder.exists() else "another process"
            raise UserError(f"The site is busy: {who} holds it.", ExitCode.BUSY) from None
        try:
            context = click.get_current_context(silent=True)
            command = f"copresence {context.info_name}" if context else "copresence"
            since = f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S} UTC"
            with suppress(OSError):  # `status` has to work on a full disk.
                holder.write_text(f"`{command}` (process {os.getpid()}, since {since})")
            for path in (self.internal, self.warehouse):
                # Its creation was cut short, so it holds nothing, but DuckDB would refuse it.
                if path.exists() and path.stat().st_size < _DATABASE_HEADER_BYTES:
                    path.unlink()
            yield
        finally:
            lock.release()

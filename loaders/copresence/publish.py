"""Replace published.duckdb, in one step, with a copy of the tested warehouse."""

import os
import shutil
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import duckdb
from reflink_copy import reflink_or_copy

from copresence.database import (
    PUBLISHED_STORAGE_VERSION,
    Connection,
    connect,
    scalar,
)
from copresence.errors import ExitCode, UserError
from copresence.site import Site
from copresence.sql import identifier, literal


def publish(site: Site, *, compact_first: bool) -> None:
    """The caller holds the site's lock, and has seen the tests pass."""
    for path in (site.internal, site.warehouse):
        with connect(path) as connection:
            connection.execute(
                "update state.periods set is_tested = true where not is_tested; checkpoint"
            )
    if compact_first or not _opens_in_old_clients(site.warehouse):
        compact(site.warehouse, PUBLISHED_STORAGE_VERSION)

    # Under its final name in another folder, so that what is checked is what readers will open.
    draft = site.state / site.published.name
    _discard(draft)
    try:
        reflink_or_copy(site.warehouse, draft)
        draft.chmod(0o600)  # A copy has the mode of the warehouse, which plain dbt may have made.
        with connect(draft, site) as connection:
            _stamp(site, connection)
            _check_views(connection)
        _replace(site.published, draft)
    finally:
        _discard(draft)


def compact(path: Path, storage_version: str | None = None) -> None:
    """Rewrite a database without its free blocks, in which deleted values linger."""
    draft = path.with_name(f"compacting-{path.name}")
    options = f"(storage_version {literal(storage_version)})" if storage_version else ""
    _discard(draft)
    try:
        with connect(path) as connection:
            connection.execute(f"""
                checkpoint;
                attach {literal(draft)} as compacted {options};
                copy from database {identifier(path.stem)} to compacted;
                detach compacted
            """)
        _replace(path, draft)
    finally:
        _discard(draft)


def _opens_in_old_clients(path: Path) -> bool:
    with connect(path, read_only=True) as connection:
        stored = scalar(
            connection,
            "select tags['storage_version'] from duckdb_databases() "
            "where database_name = current_database()",
        )
    return str(stored).startswith(PUBLISHED_STORAGE_VERSION)


def _stamp(site: Site, connection: Connection) -> None:
    connection.execute(f"""
        drop schema state cascade;
        create table audit.publication as select
            {literal(site.settings["site_name"])} as site_name,
            {literal(site.settings["site_timezone"])} as site_timezone,
            now()::timestamp as published_at,
            {literal(version("copresence"))} as copresence_version,
            {site.simulation_marker.exists()} as is_simulated;
        comment on table audit.publication is
            'One row: which site this file describes, and when it was published.';
        comment on column audit.publication.site_name is 'The setting of that name.';
        comment on column audit.publication.site_timezone is 'The zone of all `local_` columns.';
        comment on column audit.publication.published_at is 'When this file was made, in UTC.';
        comment on column audit.publication.copresence_version is 'The version that made it.';
        comment on column audit.publication.is_simulated is 'Whether the data is simulated.'
    """)


def _check_views(connection: Connection) -> None:
    views = connection.execute(
        "select schema_name, view_name from duckdb_views() where not internal"
    )
    for schema, name in views.fetchall():
        try:
            connection.execute(f"describe select * from {identifier(schema)}.{identifier(name)}")
        except duckdb.Error as error:
            raise UserError(
                f"The view {schema}.{name} reads something that is not published. Make it a table, "
                f"or have it read marts only. Nothing was published. ({error})",
                ExitCode.BUILD_FAILED,
            ) from error


def _replace(path: Path, draft: Path) -> None:
    if path.exists():  # Keep whatever access the owner gave to a BI tool.
        shutil.copymode(path, draft)
        with suppress(PermissionError):
            os.chown(draft, path.stat().st_uid, path.stat().st_gid)
    with draft.open("rb") as written:
        os.fsync(written.fileno())
    draft.replace(path)


def _discard(draft: Path) -> None:
    draft.unlink(missing_ok=True)
    draft.with_name(f"{draft.name}.wal").unlink(missing_ok=True)

"""Connections to a site's three DuckDB files."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb

from copresence.errors import ExitCode, UserError
from copresence.project import format_version, raw_tables
from copresence.site import Site

Connection = duckdb.DuckDBPyConnection

# BI tools carry their own DuckDB, often an old one.
PUBLISHED_STORAGE_VERSION = "v1.0.0"


_SESSION = "set timezone = 'UTC'; set enable_progress_bar = false"


def _config() -> dict[str, Any]:
    config: dict[str, Any] = {"autoinstall_known_extensions": False}
    for option, variable in (
        ("memory_limit", "COPRESENCE_MEMORY_LIMIT"),
        ("threads", "COPRESENCE_THREADS"),
        ("temp_directory", "COPRESENCE_SPILL_DIR"),
    ):
        if value := os.environ.get(variable):
            config[option] = value
    return config


def connect_without_disk() -> Connection:
    """An engine that stores nothing and cannot spill, for text that must never be written."""
    connection = duckdb.connect(config=_config() | {"temp_directory": ""})
    return connection.execute(_SESSION)


@contextmanager
def connect(
    path: Path, site: Site | None = None, *, read_only: bool = False
) -> Iterator[Connection]:
    """With a `site`, views over its cluster's files can be read."""
    try:
        connection = duckdb.connect(path, read_only=read_only, config=_config())
    except duckdb.IOException as error:
        if "lock" not in str(error):
            raise
        raise UserError(
            f"Another program has {path.name} open. Close it, and point BI tools at "
            f"published.duckdb, read-only. ({error})",
            ExitCode.BUSY,
        ) from error
    with connection:
        connection.execute(_SESSION)
        if site:
            reach_cluster_storage(connection, site)
        yield connection


def reach_cluster_storage(connection: Connection, site: Site) -> None:
    storage = str(site.settings["trino_storage"])
    if storage.startswith("s3://") and not connection.filesystem_is_registered("s3"):
        from copresence.ingest.remote import store_for

        connection.register_filesystem(store_for(storage))


@contextmanager
def open_raw(site: Site) -> Iterator[Connection]:
    """The internal file, for writing raw tables. The caller holds the site's lock."""
    with connect(site.internal) as connection:
        connection.execute("set preserve_insertion_order = false")
        _check_format(connection, site)
        _create_raw_tables(connection)
        _record_format(connection)
        _create_secret(connection)
        yield connection


@contextmanager
def open_published(site: Site) -> Iterator[Connection]:
    """The published marts. Needs no lock, so it works during a run."""
    if not site.published.exists():
        raise UserError("Nothing is published yet. Run `copresence run` first.")
    with connect(site.published, site, read_only=True) as connection:
        yield connection


@contextmanager
def transaction(connection: Connection) -> Iterator[None]:
    connection.begin()
    try:
        yield
    except BaseException:
        connection.rollback()
        raise
    connection.commit()


def records(connection: Connection, query: str, parameters: object = None) -> list[dict[str, Any]]:
    cursor = connection.execute(query, parameters)
    names = [column[0] for column in cursor.description]
    return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]


def scalar(connection: Connection, query: str, parameters: object = None) -> Any:
    # A result that is not fetched to its end blocks other work on the connection.
    rows = connection.execute(query, parameters).fetchall()
    return rows[0][0] if rows else None


def _create_raw_tables(connection: Connection) -> None:
    existing = connection.execute(
        "select table_name from duckdb_tables() where schema_name = 'raw'"
    ).fetchall()
    missing = raw_tables().keys() - {name for (name,) in existing}
    if missing:
        with transaction(connection):
            connection.execute("create schema if not exists raw")
            for name in missing:
                columns = ", ".join(f'"{col}" {kind}' for col, kind in raw_tables()[name].items())
                connection.execute(f"create table raw.{name} ({columns})")


def _check_format(connection: Connection, site: Site) -> None:
    """Comes before any write, since a later format may have other tables."""
    try:
        stored = scalar(connection, "select max(format_version) from raw.storage")
    except duckdb.CatalogException:
        return
    if stored and stored > format_version():
        raise UserError(
            f"{site.internal} has format version {stored}, and this copresence reads up to "
            f"{format_version()}. Upgrade copresence; the site was not changed."
        )


def _record_format(connection: Connection) -> None:
    if not scalar(connection, "select count(*) from raw.storage"):
        connection.execute(f"insert into raw.storage values ({format_version()}, 0)")


def _create_secret(connection: Connection) -> None:
    """The key of the site's pseudonyms. It stays in the internal file, which is never published."""
    if not scalar(connection, "select count(*) from raw.site_secret"):
        connection.execute(f"insert into raw.site_secret values ('{secrets.token_hex(32)}')")

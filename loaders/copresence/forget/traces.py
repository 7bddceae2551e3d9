"""What a rebuild would leave of a person: snapshots, retired tables, logs and free blocks."""

import shutil
from pathlib import Path

from copresence.database import connect, open_raw
from copresence.forget.raw_rows import names_someone
from copresence.ingest.forgotten import Forgotten
from copresence.publish import compact
from copresence.site import Site
from copresence.sql import identifier

# The parsed project holds no data, and takes long to make again.
_PARSED_PROJECT = "partial_parse.msgpack"


def clear_before_rebuild(site: Site) -> None:
    with open_raw(site) as raw:
        forgotten = Forgotten(raw)
    for path in (site.internal, site.warehouse):
        if path.exists():
            _delete_rows(path, forgotten)
    compiled = (path for path in site.folder.glob("target/*") if path.name != _PARSED_PROJECT)
    for path in (*site.folder.glob("logs/*"), *compiled, *site.leftovers()):
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink()


def clear_after_publishing(site: Site) -> None:
    """Publishing has compacted the warehouse already."""
    compact(site.internal)
    with open_raw(site) as raw:
        raw.execute("update raw.forgotten set is_erased = true")


def _delete_rows(database: Path, forgotten: Forgotten) -> None:
    with connect(database) as connection:
        tables = connection.execute("""
            select schema_name, table_name, list(column_name)
            from duckdb_columns() semi join duckdb_tables() using (table_oid)
            where schema_name <> 'raw' and data_type = 'VARCHAR'
            group by all
        """).fetchall()
        for schema, name, columns in tables:
            table = f"{identifier(schema)}.{identifier(name)}"
            is_theirs = names_someone(forgotten, table, columns)
            connection.execute(f"delete from {table} where {is_theirs}")

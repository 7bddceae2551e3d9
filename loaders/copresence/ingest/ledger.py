"""The record of every file: which content is loaded, and under which names it was seen."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from copresence.database import Connection, records, scalar
from copresence.ingest.inbox import Found
from copresence.sql import literal


class Entry(NamedTuple):
    file_id: int
    status: str
    reader_version: str


def unseen(
    connection: Connection, feed: str, files: Iterable[Found], reader_version: str
) -> list[Found]:
    """The files that have to be opened: new, changed, or read under other settings."""
    known = set(
        connection.execute(f"""
            select paths.path, paths.size_bytes, paths.modified_ns
            from raw.paths inner join raw.files using (file_key)
            where files.feed = {literal(feed)}
                and (reader_version = {literal(reader_version)} or status = 'unloaded')
        """).fetchall()
    )
    return [file for file in files if (file.name, file.size, file.modified_ns) not in known]


def refusals(connection: Connection, feed: str, files: Iterable[Found]) -> dict[str, str]:
    """Why each of these files stands refused, by name."""
    refused = {
        (path, size, modified_ns): cause
        for path, size, modified_ns, cause in connection.execute(f"""
            select paths.path, paths.size_bytes, paths.modified_ns, files.refusal
            from raw.paths inner join raw.files using (file_key)
            where files.feed = {literal(feed)} and status = 'refused'
        """).fetchall()
    }
    stamps = ((file.name, file.size, file.modified_ns) for file in files) if refused else ()
    return {stamp[0]: refused[stamp] for stamp in stamps if stamp in refused}


def entries(connection: Connection, feed: str) -> dict[str, Entry]:
    rows = connection.execute(f"""
        select file_key, file_id, status, reader_version from raw.files
        where feed = {literal(feed)}
    """).fetchall()
    return {key: Entry(*rest) for key, *rest in rows}


def unloaded(connection: Connection, feed: str) -> dict[str, list[tuple[str, int]]]:
    """The key and size of each unloaded file, by the names that it had."""
    return dict(
        connection.execute(f"""
            select paths.path, list(distinct (file_key, files.size_bytes))
            from raw.paths inner join raw.files using (file_key)
            where feed = {literal(feed)} and status = 'unloaded' group by paths.path
        """).fetchall()
    )


def row(connection: Connection, file_key: str) -> dict[str, Any] | None:
    rows = records(connection, f"select * from raw.files where file_key = {literal(file_key)}")
    return rows[0] if rows else None


def last_file_id(connection: Connection) -> int:
    return int(scalar(connection, "select coalesce(max(file_id), 0) from raw.files"))


def insert(connection: Connection, table: str, rows: Sequence[dict[str, Any]]) -> None:
    import pyarrow as pa

    if rows:
        connection.register("new_rows", pa.Table.from_pylist(rows))
        connection.execute(f"insert into raw.{table} by name from new_rows")
        connection.unregister("new_rows")


def release_paths(
    connection: Connection, seen: Sequence[tuple[Found, str]], reader_version: str
) -> list[str]:
    """Part files that were read again from a refusal, or from what other settings made of them.

    Returns the keys that they had, since reading them now may have given them others.
    """
    import pyarrow as pa

    stamps = [{"path": f.name, "size": f.size, "modified_ns": f.modified_ns} for f, _ in seen]
    connection.register("stamps", pa.Table.from_pylist(stamps))
    released = connection.execute(f"""
        delete from raw.paths using stamps, raw.files
        where paths.path = stamps.path and paths.size_bytes = stamps.size
            and paths.modified_ns = stamps.modified_ns and paths.file_key = files.file_key
            and feed = {literal(seen[0][0].feed)}
            and (status = 'refused' or reader_version <> {literal(reader_version)})
        returning file_key
    """).fetchall()
    connection.unregister("stamps")
    return [key for (key,) in released]


def nameless(connection: Connection, file_keys: Sequence[str]) -> dict[str, Entry]:
    """Those of these entries that no file stands for any more."""
    if not file_keys:
        return {}
    rows = connection.execute(
        """
        select file_key, file_id, status, reader_version from raw.files
        anti join raw.paths using (file_key) where file_key in (select unnest(?))
        """,
        [file_keys],
    ).fetchall()
    return {key: Entry(*rest) for key, *rest in rows}


def record_paths(connection: Connection, seen: Sequence[tuple[Found, str]]) -> None:
    """Keep one row for each name and content, so that `unload` finds every version of a name."""
    insert(
        connection,
        "paths",
        [
            {"path": f.name, "size_bytes": f.size, "modified_ns": f.modified_ns, "file_key": key}
            for f, key in seen
        ],
    )


def record_log_paths(connection: Connection, seen: Sequence[tuple[Found, str]]) -> None:
    """Rotation gives a name to one log after another, so it stands for the latest of them only.

    A log that has lost its name is then listed under the one that it was rotated to.
    """
    names = [file.name for file, _ in seen]
    connection.execute("delete from raw.paths where path in (select unnest(?))", [names])
    record_paths(connection, seen)
    feed = literal(seen[0][0].feed)
    connection.execute(f"""
        update raw.files set path = names[1]
        from (
            select file_key, list(path order by path) as names from raw.paths
            where file_key in (select file_key from raw.files where feed = {feed})
            group by file_key
        ) as known
        where files.file_key = known.file_key and path not in names
    """)


def forget_lines(connection: Connection, file_ids: Sequence[int]) -> None:
    for table in ("rejected_lines", "file_spans"):
        connection.execute(
            f"delete from raw.{table} where file_id in (select unnest(?))", [file_ids]
        )


def note_withdrawal(connection: Connection) -> None:
    """Have the next publication compact the warehouse, so that no deleted value is copied."""
    connection.execute("update raw.storage set withdrawals = withdrawals + 1")


def versions(connection: Connection) -> dict[str, str]:
    """For each feed, a value that changes whenever its entries do."""
    return dict(
        connection.execute("""
            select feed, sum(hash(file_key, status, loaded_at))::varchar
            from raw.files group by feed
        """).fetchall()
    )

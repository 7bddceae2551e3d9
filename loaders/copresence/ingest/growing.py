"""Logs that grow and are renamed. All copies of one share a ledger entry."""

from dataclasses import replace
from typing import Any

from xxhash import xxh3_128_hexdigest

from copresence.database import Connection
from copresence.ingest import ledger
from copresence.ingest.content import Content
from copresence.ingest.feed import Feed, InputFile
from copresence.ingest.inbox import Found


def longer_copy(
    feed: Feed, found: Found, content: Content, earlier: dict[str, Any], new_file_id: int
) -> InputFile | None:
    """How to read a copy of the log whose ledger row is `earlier`, if it may add anything."""
    if not feed.may_add_lines(found, content, earlier):
        return None
    reading = feed.recognise(found, content)
    file = InputFile(found, earlier["file_id"], earlier["file_key"], content, reading)
    file.first_loaded_at = earlier["first_loaded_at"]
    if feed.longer_copy == "continues":
        file.earlier = earlier
        file.reading = replace(reading, leading_lines=earlier["lines_read"])
    else:
        file.shorter_file_id, file.file_id = file.file_id, new_file_id
    return file


def remove_outgrown(feed: Feed, files: list[InputFile], paths: list[tuple[Found, str]]) -> None:
    """The ledger rows, and any raw rows, that longer copies of the same logs now stand for."""
    for file in files:
        if file.shorter_file_id and file.refusal:  # The shorter copy stays, and keeps its key.
            found = file.found._replace(prefetched=None)
            position = paths.index((found, file.file_key))
            file.file_key = xxh3_128_hexdigest(f"{file.file_key} {file.file_id}".encode())
            paths[position] = (found, file.file_key)
            file.shorter_file_id = file.first_loaded_at = None
    shorter = [file.shorter_file_id for file in files if file.shorter_file_id]
    if shorter:
        feed.withdraw(shorter)
        ledger.forget_lines(feed.connection, shorter)
    if outgrown := shorter + [file.file_id for file in files if file.earlier]:
        feed.connection.execute("delete from raw.files where file_id in ?", [outgrown])


def forget_copies(
    connection: Connection, files: list[InputFile], replaced: dict[str, ledger.Entry]
) -> None:
    """Have the other copies of a log that was read anew opened again, as they may be longer."""
    keys = [
        file.file_key
        for file in files
        # Two refused copies would otherwise have each other reopened for ever.
        if (entry := replaced.get(file.file_key))
        and not (file.refusal and entry.status == "refused")
    ]
    if keys:
        connection.execute("delete from raw.paths where file_key in (select unnest(?))", [keys])

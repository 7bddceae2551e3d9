"""Load one feed's files in bounded batches. A batch's rows and ledger entries commit together."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

import duckdb
import pyarrow as pa
from xxhash import xxh3_128_hexdigest

from copresence.database import transaction
from copresence.errors import RefusedFileError
from copresence.ingest import accounts, growing, ledger
from copresence.ingest.content import Content, examine
from copresence.ingest.feed import BLANK, Feed, InputFile, Part, Reading
from copresence.ingest.inbox import Found, prefetching
from copresence.ingest.lines import NOT_TEXT, LineStream
from copresence.ingest.pace import MIN_FILE_BYTES, Pace
from copresence.ingest.report import LoadReport
from copresence.ingest.settling import is_being_written
from copresence.sql import literal

BATCH_FILES = 10_000
_UNREAD = Reading(layout="")


class _FileChangedError(Exception):
    """A file was rewritten between being examined and being read."""


@dataclass
class _Batch:
    files: list[InputFile] = field(default_factory=list)
    paths: list[tuple[Found, str]] = field(default_factory=list)
    replaced: dict[str, ledger.Entry] = field(default_factory=dict)
    size: int = 0


class FeedLoader:
    def __init__(self, feed: Feed, reader_version: str, report: LoadReport, pace: Pace) -> None:
        self.feed = feed
        self.connection = feed.connection
        self.reader_version = reader_version
        self.report = report
        self.pace = pace
        self.bytes_taken = 0
        self.entries = ledger.entries(self.connection, feed.name)
        self.unloaded = ledger.unloaded(self.connection, feed.name)
        self.last_file_id = ledger.last_file_id(self.connection)
        self.batch = _Batch()

    def load(self, files: Sequence[Found], *, named: bool, advance: Callable[[int], Any]) -> None:
        """`named` files were asked for, so they come back even if unloaded or refused before."""
        if self.pace.batch_bytes < math.inf:  # A large file that keeps growing must not come first.
            files = sorted(files, key=lambda file: file.modified_ns)
        for number, found in enumerate(prefetching(files)):
            if self.bytes_taken >= self.pace.batch_bytes:
                self.report.backlog += len(files) - number
                break
            try:
                content, refusal = self._examine(found)
            except FileNotFoundError:  # Rotated away since the listing.
                continue
            except PermissionError:  # Not recorded, so that it loads once it may be read.
                self.report.refused[found.name] = "this user may not read it"
            except OSError as error:
                self.report.refused[found.name] = f"it cannot be read just now: {error.strerror}"
            else:
                if self._is_unfinished(found, content):
                    self.report.postponed += 1
                else:
                    self._add(found, content, refusal, named)
            advance(found.size)
        self._commit()

    def _examine(self, found: Found) -> tuple[Content, str | None]:
        try:
            self.feed.path_data(found)
            return examine(found, self.feed.encoding, is_text=self.feed.is_text(found)), None
        except RefusedFileError as error:
            return Content("", 0, b"", b"\n"), str(error)

    def _is_unfinished(self, found: Found, content: Content) -> bool:
        if self.feed.longer_copy and content.digest:  # These feeds read a log as it grows.
            return False
        looks_whole = content.size > 0 and self.feed.is_text(found) and not content.unfinished_line
        return is_being_written(found, self.pace.settle_seconds, looks_whole=looks_whole)

    def _add(self, found: Found, content: Content, refusal: str | None, named: bool) -> None:
        self.bytes_taken += max(content.size, MIN_FILE_BYTES)
        would_overflow = self.batch.size + content.size > self.feed.batch_bytes
        if would_overflow or len(self.batch.paths) >= BATCH_FILES:
            self._commit()
        # A file that cannot be told by its content is known by its name and date instead.
        key = key_by_name = self._key(f"{found.name} {found.size} {found.modified_ns}")
        reading = _UNREAD
        try:
            if not refusal:
                identity = self.feed.log_identity(found, content)
                key = self._key(f"{identity} {self.feed.path_data(found)}")
                if not named and not self.feed.longer_copy and key not in self.entries:
                    key = self._unloaded_start(found, content) or key
                if self.feed.longer_copy and (earlier := self._loaded_copy(key)):
                    self._add_to_log(found, content, earlier)
                    return
        except RefusedFileError as error:  # What was loaded from another copy stays.
            key, refusal = key_by_name, str(error)

        self.batch.paths.append((found._replace(prefetched=None), key))
        if entry := self.entries.get(key):
            is_current = entry.reader_version == self.reader_version
            # Under another name, or grown, a refused file may fit a layout after all.
            is_wanted_back = entry.status == "refused" or (named and entry.status == "unloaded")
            if (is_current or entry.status == "unloaded") and not is_wanted_back:
                self.report.copies += 1
                return
            self.batch.replaced[key] = entry
        if not refusal:
            try:
                reading = self.feed.recognise(found, content)
            except RefusedFileError as error:
                refusal = str(error)
        self.last_file_id += 1
        self.entries[key] = ledger.Entry(self.last_file_id, "loaded", self.reader_version)
        self.batch.files.append(
            InputFile(found, self.last_file_id, key, content, reading, refusal=refusal)
        )
        self.batch.size += content.size

    def _key(self, identity: str) -> str:
        return xxh3_128_hexdigest(f"{self.feed.name} {identity}".encode())

    def _unloaded_start(self, found: Found, content: Content) -> str | None:
        """The key of an unloaded file that has grown into this one, which then stays out too."""
        for key, size in self.unloaded.get(found.name, ()):
            if 0 < size < content.size:
                is_text = self.feed.is_text(found)
                start = examine(found, self.feed.encoding, is_text=is_text, byte_limit=size)
                if key == self._key(f"{start.digest} {self.feed.path_data(found)}"):
                    return key
        return None

    def _loaded_copy(self, key: str) -> dict[str, Any] | None:
        """The ledger's row for this log, once any copy that is waiting in the batch is in."""
        if key in self.entries and any(file.file_key == key for file in self.batch.files):
            self._commit()
        is_loaded = key in self.entries and self.entries[key][1:] == ("loaded", self.reader_version)
        return ledger.row(self.connection, key) if is_loaded else None

    def _add_to_log(self, found: Found, content: Content, earlier: dict[str, Any]) -> None:
        file = growing.longer_copy(self.feed, found, content, earlier, self.last_file_id + 1)
        self.batch.paths.append((found._replace(prefetched=None), earlier["file_key"]))
        if not file:
            self.report.copies += 1
            return
        self.last_file_id = max(self.last_file_id, file.file_id)
        self.batch.files.append(file)
        self.batch.size += content.size

    def _commit(self) -> None:
        batch, self.batch = self.batch, _Batch()
        if not batch.paths:
            return
        loaded_at = datetime.now(UTC).replace(tzinfo=None)
        groups: dict[Hashable, list[InputFile]] = defaultdict(list)
        for file in batch.files:
            if not file.refusal:
                groups[file.reading.parser].append(file)
        try:
            with transaction(self.connection):
                former_keys = ledger.release_paths(
                    self.connection, batch.paths, self.reader_version
                )
                self._remove(list(batch.replaced.values()))
                for parser, files in groups.items():
                    self._read(files, parser, loaded_at)
                growing.remove_outgrown(self.feed, batch.files, batch.paths)
                rows = [
                    accounts.ledger_row(file, self.feed.name, self.reader_version, loaded_at)
                    for file in batch.files
                ]
                ledger.insert(self.connection, "files", rows)
                if self.feed.longer_copy:
                    growing.forget_copies(self.connection, batch.files, batch.replaced)
                record = ledger.record_log_paths if self.feed.longer_copy else ledger.record_paths
                record(self.connection, batch.paths)
                retired = ledger.nameless(self.connection, former_keys)
                self._remove(list(retired.values()))
        except _FileChangedError:
            # Nothing was recorded, so the next run starts these files afresh.
            self.entries = ledger.entries(self.connection, self.feed.name)
            self.report.postponed += len(batch.paths)
        else:
            self.report.has_progressed = True
            for key in retired:
                del self.entries[key]
            for file, row in zip(batch.files, rows, strict=True):
                entry = ledger.Entry(file.file_id, row["status"], self.reader_version)
                self.entries[file.file_key] = entry
                if file.earlier and file.lines_read <= file.earlier["lines_read"]:
                    self.report.copies += 1
                else:
                    self.report.add(row | accounts.line_counts(file))

    def _remove(self, entries: Sequence[ledger.Entry]) -> None:
        if loaded := [entry.file_id for entry in entries if entry.status == "loaded"]:
            self._withdraw(loaded)
            ledger.note_withdrawal(self.connection)
        if file_ids := [entry.file_id for entry in entries]:
            self.connection.execute("delete from raw.files where file_id in ?", [file_ids])

    def _withdraw(self, file_ids: Sequence[int]) -> None:
        self.feed.withdraw(file_ids)
        ledger.forget_lines(self.connection, file_ids)

    def _read(self, files: list[InputFile], parser: Hashable, loaded_at: datetime) -> None:
        by_id = {file.file_id: file for file in files}
        part = Part(self.connection, by_id, parser, loaded_at, self.feed.forgotten)
        texts = [file for file in files if self.feed.is_text(file.found)]
        cut = None if parser == BLANK else self.feed.cut(parser)
        stream = LineStream(texts, self.feed.encoding, cut)
        while not stream.is_exhausted:
            lines = stream.take(self.feed.batch_bytes, self.feed.lines_per_read)
            self.feed.line_connection.register("lines", lines)
            try:
                (_reject_all if parser == BLANK else self.feed.read)(part)
            except (duckdb.Error, OSError) as error:
                self._check_unchanged(texts)
                raise stream.failure or error from None
            self.feed.line_connection.unregister("lines")
            if stream.undecodable:
                self.connection.register("undecodable", pa.Table.from_batches(stream.undecodable))
                part.reject(f"select file_id, line_number, {literal(NOT_TEXT)} from undecodable")
            if not texts:  # The feed had no reason to scan `lines`.
                break
        self.feed.finish(part)
        self._check_unchanged(texts)
        grows = bool(self.feed.longer_copy)
        for file in files:
            if not file.earlier:  # Bad new lines must not cost a log those it already has.
                file.refusal = file.refusal or accounts.mostly_unreadable(file, grows=grows)
        if refused := [file.file_id for file in files if file.refusal]:
            self._withdraw(refused)

    def _check_unchanged(self, files: Sequence[InputFile]) -> None:
        """Large files are opened twice. Growth in between is harmless; a rewrite is not."""
        for file in files:
            was_reopened = file.content.size > len(file.content.first_block)
            if was_reopened and file.found.has_changed():
                try:
                    again = examine(
                        file.found, self.feed.encoding, is_text=True, byte_limit=file.content.size
                    )
                except (RefusedFileError, FileNotFoundError) as error:
                    raise _FileChangedError from error
                if again.digest != file.content.digest:
                    raise _FileChangedError


def _reject_all(part: Part) -> None:
    part.connection.execute("create or replace temp table unread as from lines")
    part.reject("select file_id, line_number, 'too many blank lines come first' from unread")

"""What a feed tells the shared loader, and what it gets from it."""

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any, ClassVar, Literal, NamedTuple

from copresence.database import Connection
from copresence.ingest.content import MIB, Content
from copresence.ingest.forgotten import Forgotten
from copresence.ingest.inbox import Found
from copresence.settings import Settings
from copresence.sql import literal

# As a reject reason, this counts the line as skipped: a repeated header, say.
SKIPPED = "skipped"
# As a parser, this marks a file whose first lines are all blank. The feed is not asked to read it.
BLANK = "blank"


class Cut(NamedTuple):
    """Leaves a line's last `cells` in `line`, and puts what comes before them in `start`."""

    delimiter: int
    cells: int


@dataclass(frozen=True)
class Reading:
    """How to read one file. Files with equal `parser` are read in one scan."""

    layout: str
    parser: Hashable = None
    leading_lines: int = 0  # Titles and headers; counted as skipped.
    waits_for_line_end: bool = False  # A live log's unfinished last line is left for later.
    details: Any = None  # The feed's own notes on this file.


@dataclass
class InputFile:
    """A file on its way into the raw tables, with the count of its lines so far."""

    found: Found
    file_id: int
    file_key: str
    content: Content
    reading: Reading
    lines_read: int = 0
    lines_blank: int = 0
    lines_loaded: int = 0
    lines_skipped: int = 0
    rejects: Counter[str] = field(default_factory=Counter)
    refusal: str | None = None
    earlier: dict[str, Any] | None = None  # The ledger's row, if this continues a known log.
    shorter_file_id: int | None = None  # The copy whose place this takes, unless it is refused.
    first_loaded_at: datetime | None = None  # Of the log that this is a longer copy of.


@dataclass
class Part:
    """Some files, or a slice of their lines, inside the transaction that records them.

    The relation `lines (file_id, line_number, line)` can be scanned once. It has no blank,
    leading or undecodable lines; the feed accounts for each of the others.
    """

    connection: Connection
    files: dict[int, InputFile]
    parser: Any
    loaded_at: datetime
    forgotten: Forgotten

    @property
    def latest_time(self) -> str:
        """The latest plausible time, as SQL."""
        return f"timestamp '{self.loaded_at + timedelta(days=1)}'"

    def count_loaded(self, query: str) -> None:
        """`query` gives (file_id, number of lines)."""
        for file_id, count in self.connection.execute(query).fetchall():
            self.files[file_id].lines_loaded += count

    def reject(self, query: str) -> None:
        """`query` gives (file_id, line_number, reason). A line's text is never kept."""
        rows = f"({query}) as rejects (file_id, line_number, reason)"
        counts = self.connection.execute(
            f"select file_id, reason, count(*) from {rows} group by all"
        ).fetchall()
        for file_id, reason, count in counts:
            if reason == SKIPPED:
                self.files[file_id].lines_skipped += count
            else:
                self.files[file_id].rejects[reason] += count
        if any(reason != SKIPPED for _, reason, _ in counts):
            self.connection.execute(
                f"insert into raw.rejected_lines from {rows} where reason <> {literal(SKIPPED)}"
            )

    def note_times(self, table: str, query: str, grain: str = "day") -> None:
        """Record which times each file touches, from which dbt tells what to recompute.

        `query` gives (file_id, time as logged, whether that time is local, number of rows).
        """
        self.connection.execute(f"""
            insert into raw.file_spans
            select file_id, {literal(table)}, min(logged_at), max(logged_at), is_local, sum(n)
            from ({query}) as times (file_id, logged_at, is_local, n)
            group by file_id, is_local, date_trunc({literal(grain)}, logged_at)
        """)


class Feed(ABC):
    """One inbox folder and the raw tables that it fills."""

    name: ClassVar[str]
    # The dbt sources that hold its tables; a routine run builds only what depends on them.
    sources: ClassVar[tuple[str, ...]]
    # Raw tables with a file_id column.
    tables: ClassVar[tuple[str, ...]]
    # Settings that decide how a file is read. When they change, files are read again.
    reader_settings: ClassVar[tuple[str, ...]] = ()
    # For files that grow and are renamed. All copies of one log (see `log_identity`) share a ledger
    # entry, and a longer copy either adds its new lines or takes the place of the shorter one.
    longer_copy: ClassVar[Literal["continues", "replaces"] | None] = None
    # How much of its files commits together, and the most bytes and lines that one `read` gets.
    batch_bytes: ClassVar[int] = 384 * MIB
    lines_per_read: ClassVar[float] = math.inf

    def __init__(self, settings: Settings, connection: Connection) -> None:
        self.settings = settings
        self.connection = connection
        self.encoding = "utf-8"

    @cached_property
    def line_connection(self) -> Connection:
        """Where the relation `lines` appears."""
        return self.connection

    @cached_property
    def forgotten(self) -> Forgotten:
        return Forgotten(self.connection)

    def as_recorded(self, files: list[Found]) -> list[Found]:
        """The files under the names by which the ledger knows them."""
        return files

    def is_companion(self, file: Found) -> bool:
        """Whether to pass over a file that belongs beside this feed's data."""
        return False

    def is_text(self, file: Found) -> bool:
        """A file that is not text gives no lines; `read` finds it in `part.files`."""
        return True

    def path_data(self, file: Found) -> str:
        """What the path says about the rows. It is part of the file's identity."""
        return ""

    def log_identity(self, file: Found, content: Content) -> str:
        """What all copies of this file have in common, however long each is."""
        return content.digest

    def may_add_lines(self, file: Found, content: Content, earlier: dict[str, Any]) -> bool:
        """Whether to read this copy of the log whose ledger row is `earlier`.

        Raises RefusedFileError if it turns out to be no copy.
        """
        # Line ends differ between copies, so one with fewer bytes may still have more lines.
        return bool(content.size != earlier["size_bytes"])

    def cut(self, parser: Any) -> Cut | None:
        """Whether `read` wants the lines of this parser in two parts."""
        return None

    @abstractmethod
    def recognise(self, file: Found, content: Content) -> Reading:
        """Tell the layout, or raise RefusedFileError with the cause."""

    @abstractmethod
    def read(self, part: Part) -> None:
        """Copy `lines` into the raw tables, and account for each line."""

    def finish(self, part: Part) -> None:  # noqa: B027
        """Called after the last `read` of these files, for work that needs each of them whole."""

    def withdraw(self, file_ids: Sequence[int]) -> None:
        for table in self.tables:
            self.connection.execute(
                f"delete from raw.{table} where file_id in (select unnest(?))", [file_ids]
            )

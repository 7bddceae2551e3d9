"""Access logs of Caddy, nginx and Apache.

Copies that begin with the same request are one log, and its line N counts once. So a live log can
be loaded as it grows, and again after it has been rotated and compressed.
"""

import re
from functools import cached_property
from itertools import dropwhile, islice
from pathlib import Path

from xxhash import xxh3_64_intdigest, xxh3_128_hexdigest

from copresence.database import Connection, connect_without_disk, scalar
from copresence.errors import RefusedFileError
from copresence.feeds.site_folders import other_site, site_of
from copresence.feeds.web_formats import COMMON, FORMATS, WebFormat, unsupported_cause
from copresence.ingest import ledger
from copresence.ingest.content import Content
from copresence.ingest.feed import Feed, InputFile, Part, Reading
from copresence.ingest.inbox import Found
from copresence.ingest.times import EARLIEST_TIME, TOO_EARLY, TOO_LATE
from copresence.settings import Settings

_OPENING_LINES = 20
_QUOTES_IN_COMBINED = 6
_ROW_GROUP = 122_880  # DuckDB compresses batches of this size side by side.
_ERROR_LOG = re.compile(r"(.*[._-])?error[._]log([.-].*)?")
_START_OF_A_LINE = re.compile(r'\s*(\{".*|\{|\S*( \S*){0,3}( \[.*)?)')


class WebFeed(Feed):
    name = "web"
    sources = ("web", "folded")
    tables = ("web_logs", "web_requests", "folded_counts", "folded_minutes")
    longer_copy = "continues"

    def __init__(self, settings: Settings, connection: Connection) -> None:
        super().__init__(settings, connection)
        self._openings: dict[str, list[int]] = {}

    @cached_property
    def line_connection(self) -> Connection:
        """Whole lines hold addresses and user agents, so the engine that sees them has no disk."""
        return connect_without_disk()

    def is_companion(self, file: Found) -> bool:
        return _ERROR_LOG.fullmatch(Path(file.name).name) is not None

    def path_data(self, file: Found) -> str:
        return other_site(file, str(self.settings["site_name"]))

    def log_identity(self, file: Found, content: Content) -> str:
        key, marks = _opening(file, content)
        if key not in self._openings:
            stored = f"select opening_marks from raw.web_logs where opening_key = '{key}'"
            self._openings[key] = scalar(self.connection, stored) or []
        known = self._openings[key]
        if marks[: len(known)] != known[: len(marks)]:
            raise RefusedFileError(
                "it begins with the same request as another log but goes on differently, so the "
                "two cannot be told apart; remove that line, or put each in a site=NAME folder"
            )
        self._openings[key] = max(known, marks, key=len)
        return key

    def recognise(self, file: Found, content: Content) -> Reading:
        lines, last = _first_lines(content), _unfinished_line(content)
        web_format = _format_of(lines or [last])
        if not web_format:
            if lines or not _START_OF_A_LINE.fullmatch(last):
                raise RefusedFileError(unsupported_cause(lines or [last]))
            return Reading("empty", COMMON, waits_for_line_end=True)
        return Reading(
            web_format.name,
            web_format,
            waits_for_line_end=not _is_finished(last, web_format, lines),
        )

    def read(self, part: Part) -> None:
        requests = self.line_connection.sql(rf"""
            select
                file_id, line_number, logged_at, has_no_zone, method, status, content_type,
                files_added, files_deleted,
                -- A request to a proxy names its host in the target.
                coalesce(nullif(absolute.host, ''), nullif(host, '')) as host,
                -- A query can hold anything that a visitor typed, and no rule reads it.
                split_part(coalesce(absolute.path, target), '?', 1) as path,
                case
                    when fault is not null then fault
                    when logged_at is null then 'the time is missing or cannot be read'
                    when logged_at < '{EARLIEST_TIME}' then '{TOO_EARLY}'
                    when logged_at > {part.latest_time} then '{TOO_LATE}'
                    when method is null or target is null then 'the request is incomplete'
                    when status is null or status not between 0 and 999
                        then 'the status is missing or cannot be read'
                end as fault
            from (
                select
                    *,
                    case when target[1] <> '/' and regexp_matches(target, '^\w+://')
                    then regexp_extract(
                        target, '^\w+://(?:[^/@]*@)?([^/?]*)(.*)', ['host', 'path']
                    ) end as absolute
                from ({part.parser.query})
            )
        """).to_arrow_table(batch_size=_ROW_GROUP)
        self.connection.register("requests", requests)
        part.reject("select file_id, line_number, fault from requests where fault is not null")
        self.connection.execute("""
            insert into raw.web_requests
            select
                file_id, logged_at::date, date_trunc('second', logged_at), has_no_zone, host,
                method, path, status, content_type, files_added, files_deleted
            from requests where fault is null
        """)
        part.count_loaded("select file_id, count(*) from requests where fault is null group by 1")
        self._note_times(part)
        self.connection.unregister("requests")

    def _note_times(self, part: Part) -> None:
        """Together with the log's earlier spans, so that it has one a day however often it grew."""
        of_these_logs = (
            f"raw.file_spans where raw_table = 'web_requests' and file_id in {list(part.files)}"
        )
        self.connection.execute(f"""
            create or replace temp table earlier_spans as from {of_these_logs};
            delete from {of_these_logs}
        """)
        part.note_times(
            "web_requests",
            """
            select file_id, logged_at, has_no_zone, 1 from requests where fault is null
            union all
            select
                file_id, unnest([first_logged_at, last_logged_at]), is_local, unnest([row_count, 0])
            from earlier_spans
            """,
        )

    def finish(self, part: Part) -> None:
        self.connection.execute(f"delete from raw.web_logs where file_id in {list(part.files)}")
        ledger.insert(self.connection, "web_logs", list(map(self._log_row, part.files.values())))

    def _log_row(self, file: InputFile) -> dict[str, object]:
        key, _ = _opening(file.found, file.content)
        return {
            "file_id": file.file_id,
            "site": site_of(file.found),
            "opening_key": key,
            "opening_marks": self._openings[key],
        }


def _first_lines(content: Content) -> list[str]:
    """The finished lines of the first block, which is long enough to get past start-up messages."""
    lines = content.first_block.decode(errors="replace").split(content.line_end.decode())
    return [line.rstrip() for line in lines[:-1] if line.strip()]


def _unfinished_line(content: Content) -> str:
    return content.unfinished_line.decode(errors="replace").rstrip()


def _format_of(lines: list[str]) -> WebFormat | None:
    return next((each for line in lines for each in FORMATS if each.is_line(line)), None)


def _is_finished(last: str, web_format: WebFormat, earlier_lines: list[str]) -> bool:
    """Whether a last line that has no line end is whole all the same, as an editor leaves it."""
    # The start of a combined line can pass for a common one, but has fewer quotes.
    quotes = earlier_lines[0].count('"') if earlier_lines else _QUOTES_IN_COMBINED
    return web_format.is_line(last) and (web_format is not COMMON or last.count('"') >= quotes)


def _opening(file: Found, content: Content) -> tuple[str, list[int]]:
    """A hash of the site and the first request, and a mark for each of the lines from there.

    Lines before the first request do not count, as a server may write the same ones at each start.
    Keys are published and a hash can be tested against guesses, so only a line's gist is hashed.
    """
    lines, last = _first_lines(content), _unfinished_line(content)
    # A file of no known format may hold anything, so its name stands in for its lines.
    opening, start = [], [file.name] if lines else []
    if web_format := _format_of(lines or [last]):
        requests = list(dropwhile(lambda line: not web_format.is_request(line), lines))
        if not requests and web_format.is_request(last) and _is_finished(last, web_format, lines):
            requests = [last]
        opening = list(map(web_format.gist, requests[:_OPENING_LINES]))
        start = opening[:1] or [*islice(filter(None, map(web_format.gist, lines)), 1)]
    key = xxh3_128_hexdigest(repr((site_of(file), start)).encode())
    return key, [xxh3_64_intdigest(gist.encode()) >> 48 for gist in opening]

"""A file's layout, told from its header, and the SQL that checks its lines against it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache

from copresence.errors import RefusedFileError
from copresence.feeds.phones.streams import PLAIN_TABLE, Header, Stream, column_names
from copresence.ingest.content import Content
from copresence.ingest.feed import SKIPPED
from copresence.sql import literal

# No app is older.
EARLIEST_TIME = datetime(2014, 8, 1)

_MILLISECONDS = r"\d{13}"
_NUMBER = r" *[-+]?(?:\d+(?:\.\d+)?(?:[eE][-+]?\d+)?|(?i:nan|inf|infinity)) *"
# The server has written some rows with their readable time twice or more.
_REPEATED_TIMES = r"^([^,]*,[^,]*,)(?:\d{4}-\d\d-\d\dT[\d:.]+,)+"
# The survey timings fix adds this column, so uploads lack it.
_SURVEY_COLUMN = "survey id"
_NOT_A_TIME = "the time is not 13 digits of epoch milliseconds"


@dataclass(frozen=True)
class Layout:
    stream: Stream
    columns: Header = ()  # Without the time.
    is_hourly: bool = False

    @property
    def name(self) -> str:
        return f"{self.stream.name} {'hours' if self.is_hourly else 'upload'}"

    @property
    def time(self) -> int | str:
        return 1 if self.is_hourly else self.stream.time

    @property
    def table(self) -> str:
        """The server has already applied the fixes to hourly files."""
        return PLAIN_TABLE if self.is_hourly else self.stream.table


def recognise(stream: Stream, content: Content) -> tuple[Layout, int]:
    """The layout, and the number of lines up to and including the header."""
    start = content.first_block
    if stream.time != "prefix":  # A log's first line may hold anything, or nothing.
        start = start.lstrip()
    if not start and content.size == len(content.first_block):
        return Layout(stream, stream.headers[0]), content.size
    blank_lines = content.first_block.count(content.line_end, 0, -len(start) or None)
    end = start.find(content.line_end)
    header_line = start[: end if end >= 0 else None].decode(errors="replace")
    return _layout(stream, header_line), blank_lines + 1


@lru_cache
def _layout(stream: Stream, header_line: str) -> Layout:
    names = column_names(header_line)
    is_hourly = names[:2] == ("timestamp", "UTC time") and stream.name != "survey_answers"
    if is_hourly:
        names = tuple(name for name in names[2:] if name != "UTC time")
    elif stream.time == "prefix":
        return Layout(stream)
    elif isinstance(stream.time, int):
        if names[stream.time - 1 : stream.time] not in (("timestamp",), ("date",)):
            raise RefusedFileError(
                f"its first line is not a comma-separated {stream.name} header, "
                f"with timestamp as column {stream.time}"
            )
        names = names[: stream.time - 1] + names[stream.time :]
    missing = [name for name in stream.required_columns if name not in names]
    if not is_hourly and stream.per_survey:
        missing = [name for name in missing if name != _SURVEY_COLUMN]
    if missing:
        raise RefusedFileError(f"its header lacks {', '.join(missing)}, which {stream.name} has")
    if len(set(names)) < len(names) or "" in names or "timestamp" in names:
        raise RefusedFileError("its header has a column that is unnamed or named twice")
    return Layout(stream, names, is_hourly)


def checked_lines(layout: Layout, latest_time: str) -> str:
    """A query over `lines`: file_id, line_number, logged_at, other_header, text, reject_reason.

    `text` is the line without the times at its front. One pattern passes a good line, so only
    bad ones pay for being diagnosed.
    """
    # After a change of phone, an hourly file has rows under the other system's header.
    others = [
        f"when {_fits(layout, other, typed=True)} then {literal(','.join(other))}"
        for other in layout.stream.headers
        if layout.is_hourly and len(other) != len(layout.columns)
    ]
    other_header = f"case when fits then null {' '.join(others)} end"
    fits = _fits(layout, layout.columns, typed=True)
    if layout.time == "name":  # Elsewhere, having a time tells a row from a repeated header.
        fits += f" and not {_holds_no_data(layout)}"
    time, text = "null", "line"
    if layout.time == 1:
        time, text = "substr(line, 1, 13)", "substr(line, 15)"
    elif isinstance(layout.time, int):
        time = f"split_part(line, ',', {layout.time})"
    lines = "lines"
    if layout.is_hourly:
        text = f"regexp_replace({text}, '^[^,]*,', '')"
        # Repeats go first, or one could pass for a value under the other system's wider header.
        lines = rf"""(
            select * replace (
                case when regexp_matches(line, '{_REPEATED_TIMES}')
                then regexp_replace(line, '{_REPEATED_TIMES}', '\1') else line end as line
            ) from lines
        )"""
    return f"""
        with own as (select *, {fits} as fits from {lines}),
        other as (select *, ({other_header})::varchar as other_header from own),
        timed as (
            select *, fits or other_header is not null as is_readable,
                epoch_ms(case when is_readable then ({time})::bigint end) as logged_at
            from other
        )
        select file_id, line_number, logged_at, other_header, {text} as text,
            case when is_readable then {implausible("logged_at", latest_time)}
            else {_diagnosis(layout)} end as reject_reason
        from timed
    """


def checked_log_lines(latest_time: str) -> str:
    """A similar query for the app log, where a line need not have a time."""
    return rf"""
        with stamped as (select *, regexp_extract(line, '^(-?\d+)([ ,]|$)', 1) as stamp from lines),
        timed as (
            select *, epoch_ms(case when length(stamp) = 13 then stamp::bigint end) as logged_at
            from stamped
        )
        select file_id, line_number, logged_at, line as text,
            case when stamp = line then 'the line has a time and no message'
            when length(stamp) not in (0, 13) then {literal(_NOT_A_TIME)}
            else {implausible("logged_at", latest_time)} end as reject_reason
        from timed
    """


def implausible(time: str, latest_time: str, subject: str = "the time") -> str:
    return f"""
        case when {time} < timestamp '{EARLIEST_TIME}'
            then {literal(f"{subject} is before {EARLIEST_TIME:%Y-%m-%d}")}
        when {time} > {latest_time}
            then {literal(f"{subject} is more than a day in the future")} end
    """


def _fits(layout: Layout, columns: Sequence[str], *, typed: bool, time: str = _MILLISECONDS) -> str:
    stream = layout.stream
    cells = [".*" if name == stream.free_text else "[^,]*" for name in columns]
    for position, name in enumerate(columns):
        if typed and name in stream.numbers:
            # Where the last value is missing, the row was cut off.
            cells[position] = _NUMBER if name == columns[-1] else f"(?:{_NUMBER})?"
    if layout.time == 1:
        rows = "|".join(filter(None, (",".join(cells), stream.short_rows)))
        pattern = f"{time},{'[^,]*,' if layout.is_hourly else ''}(?:{rows})"
    else:
        if isinstance(layout.time, int):
            cells.insert(layout.time - 1, time)
        pattern = ",".join(cells)
    return f"regexp_full_match(line, {literal(pattern)})"


def _diagnosis(layout: Layout) -> str:
    width = len(layout.columns) + isinstance(layout.time, int) + layout.is_hourly
    return f"""
        case when {_holds_no_data(layout)} then '{SKIPPED}'
        when not {_fits(layout, layout.columns, typed=False, time="[^,]*")}
            then 'the line does not have {width} fields'
        when not {_fits(layout, layout.columns, typed=False)} then {literal(_NOT_A_TIME)}
        else 'a value is cut off or is not a number' end
    """


def _holds_no_data(layout: Layout) -> str:
    """Only separators, or the header again."""
    names = [*map(re.escape, layout.columns), "timestamp", "date", "UTC time"]
    cell = rf"\s*(?:{'|'.join(names)})?\s*"
    return f"regexp_full_match(line, {literal(f'{cell}(?:,{cell})*')})"

"""The SQL that splits and types the lines of a delimited layout."""

import codecs
import re
from collections.abc import Sequence
from typing import ClassVar

from copresence.database import Connection
from copresence.errors import UserError
from copresence.ingest import layouts
from copresence.ingest.content import Content
from copresence.ingest.feed import SKIPPED, Feed, Part, Reading
from copresence.ingest.forgotten import NAMING_COLUMNS
from copresence.ingest.inbox import Found
from copresence.ingest.layouts import Column, Field, Layout, Parser
from copresence.ingest.times import EARLIEST_TIME, is_local_sql, time_sql
from copresence.settings import Settings
from copresence.sql import literal

_TYPES = {"time": "timestamp", "number": "double", "duration": "double"}
# How database dumps and statistics packages write a missing number or time.
_MISSING = r"('', 'null', 'na', 'n/a', 'nan', 'none', '-', '\n', '0000-00-00 00:00:00')"


class DelimitedFeed(Feed):
    """A feed of delimited files, whose layouts a site can add to in its settings."""

    built_in_layouts: ClassVar[Sequence[Layout]]
    layouts_setting: ClassVar[str] = ""  # Empty if the built-in layouts are the only ones.
    declarable_fields: ClassVar[tuple[Field, ...]] = ()

    def __init__(self, settings: Settings, connection: Connection) -> None:
        super().__init__(settings, connection)
        declared = layouts.declared_layouts(
            self.layouts_setting, settings.get(self.layouts_setting), self.declarable_fields
        )
        self.layouts = [*declared, *self.built_in_layouts]
        try:
            self.encoding = codecs.lookup(str(settings["text_encoding"])).name
        except LookupError as error:
            raise UserError(f"text_encoding: {error}. Try utf-8, cp1252 or utf-16.") from error

    def as_recorded(self, files: list[Found]) -> list[Found]:
        redacted = self.forgotten.redactions(file.name for file in files)
        return [file._replace(name=redacted.get(file.name, file.name)) for file in files]

    def recognise(self, file: Found, content: Content) -> Reading:
        return layouts.recognise(
            self.layouts, file.path_in_feed, content.head, self.layouts_setting
        )


def typed_lines(part: Part, faults: Sequence[tuple[str, str]] = (), open_end: str = "") -> str:
    """A query over `lines`: file_id, line_number, each field, is_local and reject_reason.

    `faults` adds the feed's own (condition, reason) pairs. `open_end` names a time field in
    which 2099-12-31 or later means "not yet" rather than an implausible time.
    """
    parser: Parser = part.parser
    return f"""
        select file_id, line_number, {", ".join(field.name for field in parser.fields)}, is_local,
            case when fault is not null then if({is_filler_sql(parser)}, '{SKIPPED}', fault)
            end as reject_reason
        from ({checked_cells(part, parser, "lines", faults, open_end)})
    """


def checked_cells(
    part: Part, parser: Parser, rows: str, faults: Sequence[tuple[str, str]], open_end: str
) -> str:
    """The columns of `rows`, then the fields of its `line`, is_local and the first `fault`."""
    columns = dict(parser.columns)
    texts, values, zones, width = [], [], [], part.parser.width
    checks = [(f"cell_count <> {parser.width}", f"the line does not have {width} fields")]
    for field in parser.fields:
        if column := columns.get(field.name):
            texts.append(f"{_cell_sql(column)} as {field.name}_text")
            values.append(f"{_value_sql(field, column)} as {field.name}")
            checks += _checks(field, column, part.latest_time, may_be_open=field.name == open_end)
            if field.kind == "duration" and parser.delimiter == ";":
                # Where semicolons separate values, a point may well separate thousands.
                grouped = rf"regexp_full_match({field.name}_text, '\s*[1-9]\d{{0,2}}\.\d{{3}}\s*')"
                checks.append((grouped, f"{field.name} could be a fraction or in thousands"))
            if field.kind == "time":
                zones.append((field.name, is_local_sql(f"{field.name}_text", column.time_format)))
        else:
            values.append(f"null::{_TYPES.get(field.kind, 'varchar')} as {field.name}")
    is_local = zones[0][1] if zones else "false"
    checks += [
        (
            f"{name} < timestamp '2099-12-31' and {zone} <> is_local",
            f"only one of {zones[0][0]} and {name} has a time zone",
        )
        for name, zone in zones[1:]
        if zone != "false" or is_local != "false"
    ]
    kept_out = [
        (part.forgotten.condition(NAMING_COLUMNS[name], name), SKIPPED)
        for name in columns
        if name in NAMING_COLUMNS
    ]
    checks += [*faults, *kept_out]
    reasons = " ".join(f"when {test} then {literal(why)}" for test, why in checks)
    return f"""
        with split as (select *, {_cells_sql(parser)} as cells from {rows}),
        texts as (select *, len(cells) as cell_count, {", ".join(texts)} from split),
        typed as (select *, {", ".join(values)}, {is_local} as is_local from texts)
        select *, case {reasons} end as fault from typed
    """


def is_filler_sql(parser: Parser) -> str:
    """Whether `line` is a repeated header, or a spreadsheet's row of empty cells."""
    filler = literal(f'{parser.delimiter} \t"')
    is_header = f"line = {literal(parser.header_line)}" if parser.header_line else "false"
    return f"({is_header} or trim(line, {filler}) = '')"


def store_checked(part: Part, query: str, table: str, columns: str) -> None:
    """Store a raw row for each good line of a `typed_lines` query. The lines stay in `checked`."""
    part.connection.execute(f"""
        create or replace temp table checked as {query};
        insert into raw.{table} select file_id, {columns} from checked where reject_reason is null
    """)
    part.reject("""
        select file_id, line_number, reject_reason from checked where reject_reason is not null
    """)
    part.count_loaded(
        "select file_id, count(*) from checked where reject_reason is null group by 1"
    )


def whole_number_sql(text: str) -> str:
    """A bare cast would round 1.5, and would read 1.2E+7, which a spreadsheet has rounded."""
    return rf"""
        case when not contains({text}, '.') or regexp_full_match({text}, '\s*\d+\.0*\s*')
        then try_cast({text} as bigint) end
    """


def _cells_sql(parser: Parser) -> str:
    delimiter = literal(parser.delimiter)
    plain = f"string_split(line, {delimiter})"
    if not parser.quoted:
        return plain
    # A cell is quoted whole, or does not begin with a quote. An unclosed quote leaves no cells.
    mark = re.escape(parser.delimiter) if parser.delimiter not in "\t " else parser.delimiter
    cell = f'("(?:[^"]|"")*"|[^"{mark}][^{mark}]*|){mark}'
    return f"""
        case when not contains(line, '"') then {plain}
        when regexp_full_match(line || {delimiter}, {literal(f"(?:{cell})*")}) then list_transform(
            regexp_extract_all(line || {delimiter}, {literal(cell)}, 1),
            lambda cell: if(starts_with(cell, '"'), replace(cell[2:-2], '""', '"'), cell)
        ) else [] end
    """


def _cell_sql(column: Column) -> str:
    cell = f"cells[{column.source}]"
    return f"regexp_extract({cell}, {literal(column.pattern)}, 1)" if column.pattern else cell


def _value_sql(field: Field, column: Column) -> str:
    text = f"{field.name}_text"
    if field.kind == "time":
        return time_sql(text, column.time_format)
    if field.kind in ("identifier", "text"):
        return text
    # A comma is a decimal mark only where it cannot be a thousands separator.
    signed = f"replace({text}, '\N{MINUS SIGN}', '-')"
    spelled = rf"regexp_replace({signed}, '^(-?\d+),(\d\d?)$', '\1.\2')"
    if field.kind == "duration":
        clock = rf"regexp_full_match({text}, '\d+:[0-5]\d:[0-5]\d')"
        spelled = f"if({clock}, epoch(try_cast({text} as interval))::varchar, {spelled})"
    return f"coalesce(try_cast({text} as double), try_cast({spelled} as double))"


def _checks(
    field: Field, column: Column, latest: str, *, may_be_open: bool
) -> list[tuple[str, str]]:
    name, text = field.name, f"{field.name}_text"
    if field.kind == "text":
        return []
    if field.kind == "identifier":
        # The cheap tests come first, since nearly every line passes them.
        is_empty = f"case when {text} < '!' then trim({text}) = '' else false end"
        is_rounded = (
            f"case when contains({text}, '+') "
            rf"then regexp_full_match({text}, '\s*\d([.,]\d+)?[eE]\+\d+\s*') else false end"
        )
        rounded = (is_rounded, f"a spreadsheet has rounded {name} to a number like 3.56E+14")
        return [(is_empty, f"{name} is empty"), rounded] if field.required else [rounded]

    is_given = "true" if field.required else f"lower(trim({text})) not in {_MISSING}"
    is_unreadable = f"case when {name} is null then {is_given} end"
    if field.kind != "time":
        limits = "0 and 1e9" if field.kind == "duration" else "-1e9 and 1e9"
        return [
            (is_unreadable, f"{name} is not a number"),
            (f"{name} not between {limits}", f"{name} is out of range"),
        ]
    is_future = f"{name} > {latest}" + (f" and {name} < '2099-12-31'" if may_be_open else "")
    spelling = "epoch or ISO 8601" if column.time_format == "auto" else column.time_format
    return [
        (is_unreadable, f"{name} is not a time in the layout's time_format ({spelling})"),
        (f"{name} < timestamp '{EARLIEST_TIME}'", f"{name} is before {EARLIEST_TIME}"),
        (is_future, f"{name} is more than a day in the future"),
    ]

"""Delimited layouts, built in or declared in a site's settings, and which one a file has."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache
from typing import Any, Literal

import duckdb

from copresence.errors import RefusedFileError, UserError
from copresence.ingest.feed import BLANK, Reading
from copresence.ingest.times import check_time_format

_DELIMITERS = ("\t", ",", ";", "|")
_OPTIONS = ("columns", "delimiter", "files", "header", "quoted", "time_format")


@dataclass(frozen=True)
class Field:
    """A value that a feed takes from each line."""

    name: str
    kind: Literal["identifier", "text", "time", "number", "duration"]
    required: bool = False


@dataclass(frozen=True)
class Column:
    """Where a layout keeps a field: under a header name, or at a position counted from 1."""

    source: str | int
    pattern: str | None = None  # Its first group is the value.
    time_format: str | None = None
    optional: bool = False  # A file may lack the column.


@dataclass(frozen=True)
class Layout:
    name: str
    fields: tuple[Field, ...]
    columns: Mapping[str, Column]
    delimiter: str | None = None
    header: bool = False
    quoted: bool | None = None  # By default, all but tab-separated files may quote values.
    time_format: str = "auto"
    files: str = "*"
    width: int | None = None


@dataclass(frozen=True)
class Parser:
    """A layout as one file has it."""

    layout: str
    fields: tuple[Field, ...]
    columns: tuple[tuple[str, Column], ...]  # Each source is a position by now.
    delimiter: str
    quoted: bool
    width: int
    header_line: str | None

    def has(self, field: str) -> bool:
        return field in dict(self.columns)


def recognise(layouts: Sequence[Layout], path: str, head: Sequence[str], setting: str) -> Reading:
    """The first layout that fits. A header that fits is better evidence than a count of fields."""
    if not any(line.strip() for line in head):
        return Reading("empty", BLANK, leading_lines=len(head))
    candidates = [
        layout
        for layout in layouts
        if fnmatchcase(path, layout.files) or fnmatchcase(path.rsplit("/")[-1], layout.files)
    ]
    text = unicodedata.normalize("NFKD", "\n".join(head)).casefold()
    for layout in sorted(candidates, key=lambda layout: not _names(layout)):
        if not all(_spelling(name).search(text) for name in _names(layout)):
            continue
        for delimiter in [layout.delimiter] if layout.delimiter else _DELIMITERS:
            if reading := _fit(layout, delimiter, head):
                return reading
    expected = "; ".join(f"{layout.name} ({_describe(layout)})" for layout in layouts)
    declare = f"declare its layout in {setting} in dbt_project.yml (docs/layouts.md)"
    remedy = declare if setting else "correct its header"
    raise RefusedFileError(
        f"it has none of this feed's layouts: {expected}. "
        f"Move it to its own feed's folder, or {remedy}"
    )


def declared_layouts(setting: str, declared: Any, fields: tuple[Field, ...]) -> list[Layout]:
    if not isinstance(declared or {}, dict):
        raise UserError(f"{setting} must map each layout's name to its description.")
    layouts = []
    for name, options in (declared or {}).items():
        try:
            layouts.append(_declared_layout(str(name), options, fields))
        except ValueError as error:
            raise UserError(f"{setting}.{name} in dbt_project.yml: {error}.") from error
    return layouts


def _declared_layout(name: str, options: Any, fields: tuple[Field, ...]) -> Layout:
    if not isinstance(options, dict) or not isinstance(options.get("columns"), dict):
        raise ValueError("it needs `columns`, which maps each field to a header name or position")
    _check_names("option", options, _OPTIONS)
    _check_names("field", options["columns"], [field.name for field in fields])
    for field in fields:
        if field.required and field.name not in options["columns"]:
            raise ValueError(f"`columns` must include {field.name}")
    for option, kind in (("header", bool), ("quoted", bool), ("files", str), ("time_format", str)):
        if option in options and not isinstance(options[option], kind):
            raise ValueError(f"{option} must be {'true or false' if kind is bool else 'text'}")
    delimiter = {"\\t": "\t", "tab": "\t"}.get(
        str(options.get("delimiter")), options.get("delimiter")
    )
    if delimiter is not None and (not isinstance(delimiter, str) or len(delimiter) != 1):
        raise ValueError("delimiter must be one character")
    check_time_format(options.get("time_format", "auto"))
    columns = {field: _declared_column(field, spec) for field, spec in options["columns"].items()}
    return Layout(name, fields, **{**options, "columns": columns, "delimiter": delimiter})


def _declared_column(field: str, spec: Any) -> Column:
    spec = spec if isinstance(spec, dict) else {"column": spec}
    _check_names(f"option of {field}", spec, ("column", "pattern", "time_format"))
    source = spec.get("column")
    if not (isinstance(source, str) or (type(source) is int and source >= 1)):
        raise ValueError(f"{field} needs a header name, or a position counted from 1")
    if "pattern" in spec:
        try:
            duckdb.execute("select regexp_extract('', ?, 1)", [str(spec["pattern"])])
        except duckdb.Error as error:
            raise ValueError(f"the pattern of {field} is not valid: {error}") from error
        if not re.search(r"(?<!\\)\((?!\?[^P<])", str(spec["pattern"])):
            raise ValueError(f"the pattern of {field} needs parentheses around the value")
    check_time_format(spec.get("time_format", "auto"))
    return Column(source, spec.get("pattern"), spec.get("time_format"))


def _check_names(what: str, given: Mapping[str, Any], known: Sequence[str]) -> None:
    for name in given.keys() - known:
        raise ValueError(f"{name} is not a known {what}; choose from {', '.join(known)}")


def _fit(layout: Layout, delimiter: str, head: Sequence[str]) -> Reading | None:
    quoted = layout.quoted if layout.quoted is not None else delimiter != "\t"
    header: list[str] = []
    leading = 0
    if _names(layout):
        wanted = {_plain(name) for name in _names(layout)}
        for number, line in enumerate(head, 1):
            header = [_plain(cell) for cell in _cells(line, delimiter, layout.quoted is not False)]
            if wanted <= set(header):
                leading, width = number, len(header)
                quoted = quoted or (layout.quoted is None and line.startswith('"'))
                break
        else:
            return None
    else:
        lines = [(n, line) for n, line in enumerate(head, 1) if line.strip()]
        if layout.quoted is None and all(line[0] == line[-1] == '"' for _, line in lines):
            quoted = True
        widths = Counter(len(_cells(line, delimiter, quoted)) for _, line in lines)
        width = layout.width or widths.most_common(1)[0][0]
        if not widths[width] and all(line.endswith(delimiter) for _, line in lines):
            width += 1
        if not widths[width]:
            return None
        if layout.header:
            leading = next(n for n, line in lines if len(_cells(line, delimiter, quoted)) == width)

    columns = []
    for field, column in layout.columns.items():
        position = column.source
        if isinstance(position, str):
            if header.count(_plain(position)) > 1:
                raise RefusedFileError(f"its header has the column {position} twice")
            if _plain(position) not in header:
                continue
            position = header.index(_plain(position)) + 1
        if position > width:
            return None
        time_format = column.time_format or layout.time_format
        columns.append((field, Column(position, column.pattern, time_format)))
    header_line = head[leading - 1] if leading else None
    parser = Parser(
        layout.name, layout.fields, tuple(columns), delimiter, quoted, width, header_line
    )
    return Reading(layout.name, parser, leading)


def _names(layout: Layout) -> list[str]:
    return [
        c.source for c in layout.columns.values() if isinstance(c.source, str) and not c.optional
    ]


def _describe(layout: Layout) -> str:
    if names := _names(layout):
        return "a header with " + ", ".join(names)
    last = max(int(column.source) for column in layout.columns.values())
    return f"{layout.width} fields" if layout.width else f"{last} or more fields"


def _cells(line: str, delimiter: str, quoted: bool) -> list[str]:
    if quoted and '"' in line:
        return next(csv.reader([line.replace("\r", " ")], delimiter=delimiter))
    return line.split(delimiter)


@cache
def _spelling(name: str) -> re.Pattern[str]:
    """Finds a header name in a file's head, far faster than comparing it with every cell."""
    return re.compile(r"[\W_]*".join(map(re.escape, _plain(name))))


def _plain(name: str) -> str:
    """Header names match whatever their case, spacing, punctuation and accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold())) or name

"""The streams that phones record, from streams.yml and the site's settings."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from copresence.errors import UserError
from copresence.project import read_yaml

Header = tuple[str, ...]

PLAIN_TABLE = "phone_lines"
_DECLARABLE = ("folder", "headers", "numbers", "free_text")


@dataclass(frozen=True)
class Stream:
    """The fields are explained in streams.yml."""

    name: str
    folder: str
    headers: tuple[Header, ...]
    numbers: Header
    free_text: str | None = None
    short_rows: str | None = None
    time: int | str = 1
    per_survey: bool = False
    table: str = PLAIN_TABLE

    @property
    def is_audio(self) -> bool:
        return not self.headers

    @property
    def required_columns(self) -> list[str]:
        return [name for name in self.headers[0] if all(name in other for other in self.headers)]


def column_names(header_line: str) -> Header:
    return tuple(name.strip() for name in header_line.split(","))


@cache
def built_in_streams() -> tuple[Stream, ...]:
    described = read_yaml(Path(__file__).with_name("streams.yml"))
    return tuple(_stream(name, description) for name, description in described.items())


def streams_by_alias(declared: Any) -> dict[str, Stream]:
    """Every stream, under its name and under its upload folder."""
    if not isinstance(declared or {}, dict):
        raise UserError("phone_streams must map each stream's name to its description.")
    streams = {alias: each for each in built_in_streams() for alias in (each.name, each.folder)}
    for name, description in (declared or {}).items():
        stream = _declared_stream(name, description)
        if taken := streams.keys() & {stream.name, stream.folder}:
            raise UserError(f"phone_streams: {name}: there is already a stream {min(taken)}.")
        streams |= {stream.name: stream, stream.folder: stream}
    return streams


def _stream(name: str, description: dict[str, Any]) -> Stream:
    lists = {
        "headers": tuple(map(column_names, description.get("headers", ()))),
        "numbers": tuple(description.get("numbers", ())),
    }
    return Stream(**{"name": name, "folder": name, **description, **lists})


def _declared_stream(name: object, description: Any) -> Stream:
    def refuse(cause: str) -> UserError:
        return UserError(f"phone_streams: {name}: {cause}. See docs/phones.md.")

    if not isinstance(description, dict) or description.keys() - set(_DECLARABLE):
        raise refuse(f"its description may only have {', '.join(_DECLARABLE)}")
    for word in (name, description.get("folder", name)):
        if not isinstance(word, str) or not re.fullmatch(r"[A-Za-z]\w{0,63}", word, re.ASCII):
            raise refuse("its name and folder must be words of letters, digits and underscores")
    for key in ("headers", "numbers"):
        texts = description.get(key, [])
        if not isinstance(texts, list) or not all(isinstance(text, str) for text in texts):
            raise refuse(f"{key} must be a list of texts")
    stream = _stream(str(name), description)
    columns = [column for header in stream.headers for column in header]
    if not columns or "timestamp" in columns:
        raise refuse('headers must give the columns after the time, such as ["steps,floors"]')
    for column in filter(None, (*stream.numbers, stream.free_text)):
        if column not in columns:
            raise refuse(f"{column} is in none of its headers")
    return stream

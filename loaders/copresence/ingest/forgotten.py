"""The people that a site has forgotten. It keeps a keyed hash of each identifier, and no more."""

import re
from collections.abc import Iterable
from enum import StrEnum

from copresence.database import Connection, scalar
from copresence.sql import literal


class Kind(StrEnum):
    """Identifiers of different kinds may be spelt alike, and name different people."""

    USER = "user"
    DEVICE = "device"
    PARTICIPANT = "participant"
    NODE = "node"  # A device's label in a Bluetooth registry.


# The fields of layouts, and the columns of tables, that name a person.
NAMING_COLUMNS = {
    "username": Kind.USER,
    **dict.fromkeys(
        ("mac_address", "hashed_mac", "imei", "receiver", "sender", "rcvrimei", "sndrimei"),
        Kind.DEVICE,
    ),
    **dict.fromkeys(("participant_id", "node_id"), Kind.PARTICIPANT),
    **dict.fromkeys(("node", "sndrnode", "srcnode"), Kind.NODE),
}
REDACTED = "(forgotten)"

_NAME_SEPARATORS = re.compile(r"[_. ]")


def plain_sql(kind: Kind, text: str) -> str:
    """An identifier whatever its case, and a MAC address however it is punctuated."""
    plain = f"lower(trim({text}))"
    if kind != Kind.DEVICE:
        return plain
    return f"if(length(trim({text})) in (14, 17), translate({plain}, ':-.', ''), {plain})"


def names_in(path: str) -> set[str]:
    """The parts of a path that could be an identifier."""
    names: set[str] = set()
    for part in path.split("/"):
        beginnings = (part[: mark.start()] for mark in _NAME_SEPARATORS.finditer(part))
        names.update([part], beginnings, _NAME_SEPARATORS.split(part))
    return names - {""}


class Forgotten:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._secret = scalar(connection, "select secret from raw.site_secret")
        self._digests: dict[str, list[str]] = dict(
            connection.execute("select kind, list(digest) from raw.forgotten group by 1").fetchall()
        )

    def has_any(self, kind: Kind) -> bool:
        return kind in self._digests

    def condition(self, kind: Kind, text: str) -> str:
        """SQL that is true where the expression `text` is a forgotten identifier."""
        if not self.has_any(kind):
            return "false"
        return f"{self._digest(kind, text)} in ({', '.join(map(literal, self._digests[kind]))})"

    def among(self, texts: Iterable[str], kinds: Iterable[Kind] = Kind) -> set[str]:
        tests = [self.condition(kind, "text") for kind in kinds if self.has_any(kind)]
        if not tests:
            return set()
        # One parameter, since DuckDB converts a long list slowly.
        rows = self._connection.execute(
            f"from unnest(string_split(?, chr(31))) as texts (text) where {' or '.join(tests)}",
            ["\x1f".join(texts)],
        )
        return {text for (text,) in rows.fetchall()}

    def redactions(self, paths: Iterable[str]) -> dict[str, str]:
        """For each path that names someone forgotten, the path to record instead."""
        if not self._digests:
            return {}
        names = {path: names_in(path) for path in paths}
        found = self.among(name for name in set().union(*names.values()) if not _is_count(name))
        if not found:
            return {}
        pattern = "|".join(map(re.escape, sorted(found, key=len, reverse=True)))
        return {
            path: re.sub(rf"(?<![^/_. ])(?:{pattern})(?![^/_. ])", REDACTED, path)
            for path, parts in names.items()
            if parts & found
        }

    def add(self, kind: Kind, text: str) -> None:
        digest = scalar(self._connection, f"select {self._digest(kind, '$1::varchar')}", [text])
        self._connection.execute("delete from raw.forgotten where digest = ?", [digest])
        self._connection.execute(
            "insert into raw.forgotten values (?, ?, now()::timestamp, false)", [kind.value, digest]
        )
        self._digests.setdefault(kind, []).append(digest)

    def _digest(self, kind: Kind, text: str) -> str:
        """macros/seeds/forgotten.sql computes the same."""
        return f"sha256({literal(f'{self._secret} forget {kind} ')} || {plain_sql(kind, text)})"


def _is_count(name: str) -> bool:
    """In a path, a short number is a date or a counter."""
    return name.isdigit() and len(name) <= 4

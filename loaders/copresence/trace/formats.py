"""A trace as text. JSON and CSV give times in UTC; the table gives them by the site's clock."""

import csv
import io
import json
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any
from zoneinfo import ZoneInfo

from tabulate import tabulate

from copresence.exports.files import spreadsheet_safe
from copresence.trace.search import Trace

_CSV_COLUMNS = (
    *("subject", "kind", "depth", "person", "via"),
    *("started_at", "ended_at", "minutes", "times", "places"),
)
_PLACES_SHOWN = 3


def as_json(trace: Trace) -> str:
    return json.dumps(asdict(trace), indent=2, default=_utc, ensure_ascii=False)


def as_csv(trace: Trace) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, _CSV_COLUMNS, extrasaction="ignore", lineterminator="\n")
    writer.writeheader()
    for subject in trace.subjects:
        rows = [{**stay, "kind": "stay", "places": [_place(stay)]} for stay in subject.stays]
        rows += [
            {**contact, "kind": "contact" if contact["is_contact"] else "cumulative"}
            for contact in subject.contacts
        ]
        for row in rows:
            writer.writerow(
                {name: _cell(value) for name, value in {**row, "subject": subject.label}.items()}
            )
    return text.getvalue().removesuffix("\n")


def as_table(trace: Trace) -> str:
    def local(time: datetime) -> str:
        return f"{time.replace(tzinfo=UTC).astimezone(ZoneInfo(trace.timezone)):%Y-%m-%d %H:%M}"

    parts = []
    for subject in trace.subjects:
        stays = [
            {
                "from": local(stay["started_at"]),
                "to": local(stay["ended_at"]),
                "minutes": f"{stay['minutes']:.0f}",
                "place": _place(stay),
            }
            for stay in subject.stays
        ]
        is_deep = any(contact["depth"] > 1 for contact in subject.contacts)
        contacts = [
            {
                **({"depth": contact["depth"], "via": contact["via"]} if is_deep else {}),
                "person": contact["person"],
                "minutes": f"{contact['minutes']:.0f}"
                + ("" if contact["is_contact"] else " in all"),
                "times": contact["times"],
                "first": local(contact["started_at"]),
                "places": _shortened(contact["places"]),
            }
            for contact in subject.contacts
        ]
        label = _printable(subject.label)
        parts += [f"Where {label} was ({trace.timezone} time)", _table(stays)]
        parts += [f"Contacts of {label}: {len(contacts):,}", _table(contacts)]
    return "\n\n".join(filter(None, parts))


def _table(rows: list[dict[str, Any]]) -> str:
    printable = [{name: _printable(str(value)) for name, value in row.items()} for row in rows]
    return tabulate(printable, headers="keys", disable_numparse=True)


def _printable(text: str) -> str:
    """A name from a log must not be able to move the terminal's cursor."""
    return text if text.isprintable() else ascii(text)


def _place(stay: dict[str, Any]) -> str:
    return f"{stay['access_point']}" + (f" ({stay['building']})" if stay["building"] else "")


def _shortened(places: list[str]) -> str:
    more = len(places) - _PLACES_SHOWN
    return ", ".join(places[:_PLACES_SHOWN]) + (f" and {more} more" if more > 0 else "")


def _cell(value: Any) -> Any:
    if isinstance(value, list):
        value = "; ".join(value)
    if isinstance(value, str):
        return spreadsheet_safe(value)
    if isinstance(value, float):
        return round(value, 2)
    return _utc(value) if isinstance(value, datetime) else value


def _utc(time: datetime) -> str:
    return time.isoformat() + "Z"

"""Lines of the ten-column Wi-Fi pull format."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

OPEN = datetime(2100, 1, 1)


def at(text):
    """A time in March 2025, such as at("03 10:00")."""
    return datetime.fromisoformat(f"2025-03-{text}")


def epoch(time, per_second):
    return "" if time is None else round(time.replace(tzinfo=UTC).timestamp() * per_second)


class Line(NamedTuple):
    user: str
    mac: str
    ap: str
    start: datetime
    end: datetime | None
    pull: datetime | None
    rssi: int | None = -60
    ssid: str = "campus"
    path: str = ""
    protocol: str = "ac"

    def __str__(self):
        times = epoch(self.start, 1000), epoch(self.end, 1000), epoch(self.pull, 1)
        names = self.user, self.mac, self.protocol, self.ap, self.path, self.ssid
        return "\t".join(map(str, (*names, *times, "" if self.rssi is None else self.rssi)))


def text(lines):
    return "".join(f"{line}\n" for line in lines)


def session(user, mac, ap, start, end):
    """Every line that a controller pulled each 5 minutes would write for one session."""
    start, end = at(start), at(end)
    pull = start.replace(minute=start.minute // 5 * 5, second=0) + timedelta(minutes=5)
    lines = []
    while pull < end:
        lines.append(Line(user, mac, ap, start, OPEN, pull))
        pull += timedelta(minutes=5)
    return [*lines, Line(user, mac, ap, start, end, pull)]

"""The Wi-Fi rules in plain Python, written from docs/wifi.md and sharing nothing with the SQL."""

from collections import Counter, defaultdict
from datetime import UTC, datetime, timedelta
from itertools import combinations, pairwise
from typing import NamedTuple

DAY, SLOT, TEN_MINUTES = timedelta(hours=24), timedelta(minutes=15), timedelta(minutes=10)


class Session(NamedTuple):
    user: str
    mac: str
    ap: str
    start: datetime
    end: datetime
    is_open: bool
    rssi: int | None
    ssid: str
    is_overlong: bool
    has_clock_fault: bool
    has_conflict: bool


class Span(NamedTuple):
    owner: str
    place: str
    start: datetime
    end: datetime


def grouped(items, key):
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups


def is_open(line):
    return line.end is None or line.end >= datetime(2099, 12, 31)


def end_of(line):
    return (line.pull or line.start) if is_open(line) else line.end


def sessions_of(lines):
    def merit(line):
        pull = line.pull or (datetime.min if is_open(line) else datetime.max)
        fits = end_of(line) - line.start <= DAY
        return pull, not is_open(line), fits, end_of(line), line.rssi or -999

    sessions = []
    for (user, mac, start), group in grouped(lines, lambda x: (x.user, x.mac, x.start)).items():
        best = max(sorted(group, key=lambda x: (x.ap, x.path, x.ssid, x.protocol)), key=merit)
        end = end_of(best)
        flags = end - start > DAY, end < start, len({(x.ap, x.path) for x in group}) > 1
        facts = best.ap, start, max(start, end), is_open(best), best.rssi, best.ssid
        sessions.append(Session(user, mac, *facts, *flags))
    return sessions


def cut(spans):
    for own in grouped(spans, lambda span: span.owner).values():
        own.sort(key=lambda span: (span.start, span.end))
        yield from (
            a._replace(end=min(a.end, b.start)) for a, b in pairwise(own) if a.start < b.start
        )
        yield own[-1]


def slots_of(span):
    slot = span.start.replace(minute=span.start.minute // 15 * 15, second=0, microsecond=0)
    yield slot
    while (slot := slot + SLOT) < span.end:
        yield slot


def building_of(ap):
    return ap.split("-")[0] if ap.count("-") == 2 else None


class Campus:
    def __init__(self, lines, zone, shared=(), contact=TEN_MINUTES):
        self.zone, self.shared, self.contact = zone, shared, contact
        self.pulls = {line.pull for line in lines if line.pull}
        self.sessions = sessions_of(lines)
        winners = {(s.mac, s.start, s.ap) for s in self.sessions}
        self.losers = {(line.mac, line.start, line.ap) for line in lines} - winners
        self.stays = self._joined(cut(self._followed()))

    def local(self, time):
        return time.replace(tzinfo=UTC).astimezone(self.zone)

    def _followed(self):
        def day(session):
            return self.local(session.start).date()

        accounts = grouped(self.sessions, lambda s: (s.user, day(s)))

        def person(s):
            devices = {other.mac for other in accounts[s.user, day(s)]}
            return s.mac if not s.user or s.user in self.shared or len(devices) > 5 else s.user

        usable = [session for session in self.sessions if not session.is_overlong]
        for (who, _), own in grouped(usable, lambda s: (person(s), day(s))).items():
            devices = grouped(own, lambda s: s.mac)
            mac = min(
                devices, key=lambda m: (-len({s.ap for s in devices[m]}), -len(devices[m]), m)
            )
            yield from (Span(who, s.ap, s.start, s.end) for s in devices[mac])

    def _joined(self, spans):
        joined = []
        for span in sorted(spans, key=lambda span: (span.owner, span.start)):
            last = joined[-1] if joined else None
            if (
                last
                and last[:2] == span[:2]
                and self.local(last.start).date() == self.local(span.start).date()
                and span.start - last.end < TEN_MINUTES
            ):
                joined[-1] = last._replace(end=span.end)
            else:
                joined.append(span)
        return joined

    def contacts(self):
        return [
            (*sorted((a.owner, b.owner)), a.place, max(a.start, b.start), min(a.end, b.end))
            for stays in grouped(self.stays, lambda stay: stay.place).values()
            for a, b in combinations(stays, 2)
            if min(a.end, b.end) - max(a.start, b.start) > self.contact
        ]

    def visits(self):
        placed = [stay._replace(place=building_of(stay.place)) for stay in self.stays]
        return self._joined(stay for stay in placed if stay.place)

    def flows(self):
        return Counter(
            (
                a.place,
                b.place,
                b.start.replace(second=0, microsecond=0)
                - timedelta(minutes=self.local(b.start).minute),
            )
            for a, b in pairwise(self.visits())
            if a.owner == b.owner and a.place != b.place and b.start - a.end <= timedelta(hours=1)
        )

    def occupancy(self):
        """{(level, place, slot): (people, devices)} wherever somebody was."""
        usable = (Span(s.mac, s.ap, s.start, s.end) for s in self.sessions if not s.is_overlong)
        present = defaultdict(lambda: (set(), set()))
        for kind, spans in enumerate((self.stays, cut(usable))):
            for span in spans:
                building = building_of(span.place)
                places = {
                    "site": "site",
                    "building": building or "unresolved",
                    "floor": span.place.rsplit("-", 1)[0] if building else "unresolved",
                    "access_point": span.place,
                }
                for slot in slots_of(span):
                    for level, place in places.items():
                        present[level, place, slot][kind].add(span.owner)
        return {key: (len(people), len(devices)) for key, (people, devices) in present.items()}

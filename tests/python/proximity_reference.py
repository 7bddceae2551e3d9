"""The proximity rules as plain loops over one pair and one meeting at a time."""

import operator
from collections import defaultdict
from datetime import UTC, timedelta
from typing import NamedTuple

TYPES = {
    "f": ({"public"}, operator.gt, 10, operator.ge, 2),
    "c": ({"class"}, operator.gt, 30, operator.ge, 1),
    "sg": ({"class"}, operator.gt, 20, operator.le, 1),
    "s": ({"public", "path"}, operator.lt, 2, operator.lt, 2),
    "fs": ({"public", "path"}, operator.lt, 2, operator.gt, 1),
}


class Meeting(NamedTuple):
    imei_1: str
    imei_2: str
    started_at: object
    ended_at: object
    local_date: object
    duration_minutes: int
    sighting_count: int
    location: str
    location_strategy: str
    is_continuation: bool


def meetings(sightings, scans, places, zone):
    """Sightings are (time, receiver, sender, rssi); scans are (time, imei, {ap: signal})."""

    def date_of(time):
        return time.replace(tzinfo=UTC).astimezone(zone).date()

    by_pair = defaultdict(set)
    for time, receiver, sender, rssi in sightings:
        if sender and sender != receiver and rssi >= -60:
            by_pair[tuple(sorted((receiver, sender)))].add((time, receiver))
    scanned_dates = {date_of(time) for time, _, _ in scans}

    found = []
    for pair, seen in by_pair.items():
        runs = []
        for time, _ in sorted(seen):
            goes_on = bool(runs) and time - runs[-1][1][-1] <= timedelta(seconds=300)
            if goes_on and date_of(time) == date_of(runs[-1][1][-1]):
                runs[-1][1].append(time)
            else:
                runs.append((goes_on, [time]))
        for is_continuation, times in runs:
            start, end, date = times[0], times[-1], date_of(times[0])
            place = ("unknown", "default")
            if date in scanned_dates:
                place = _place(*(_heard(scans, imei, start, end) for imei in pair), places)
            minutes = (end - start) // timedelta(minutes=1)
            found.append(
                Meeting(*pair, start, end, date, minutes, len(times), *place, is_continuation)
            )
    return sorted(found)


def _heard(scans, imei, start, end):
    best = {}
    for time, scanner, signals in scans:
        if scanner == imei and start <= time <= end:
            for point, signal in signals.items():
                if point != 0:
                    best[point] = max(signal, best.get(point, signal))
    return best


def _place(first, second, places):
    shared = {point: min(first[point], second[point]) for point in first.keys() & second.keys()}
    for strategy, signals in (
        ("shared", shared),
        ("first_device", first),
        ("second_device", second),
    ):
        if signals:
            return places.get(max(sorted(signals), key=signals.get), "path"), strategy
    return "", "none"


def relationships(meetings, labels, types=TYPES):
    picked = defaultdict(list)
    for each in meetings:
        if each.imei_1 in labels and each.imei_2 in labels:
            for code, (locations, compare, minutes, _, _) in types.items():
                if each.location in locations and compare(each.duration_minutes, minutes):
                    edge = (each.local_date, code, labels[each.imei_1], labels[each.imei_2])
                    picked[edge].append(each.duration_minutes)
    return sorted(
        (*edge, len(minutes), sum(minutes))
        for edge, minutes in picked.items()
        if types[edge[1]][3](len(minutes), types[edge[1]][4])
    )


def pairs(meetings, labels):
    """(node, node, meetings, sightings, seconds, days met)."""
    by_pair = defaultdict(list)
    for each in meetings:
        if each.imei_1 in labels and each.imei_2 in labels:
            by_pair[labels[each.imei_1], labels[each.imei_2]].append(each)
    return sorted(
        (
            *pair,
            sum(not each.is_continuation for each in own),
            sum(each.sighting_count for each in own),
            sum((each.ended_at - each.started_at for each in own), timedelta()).total_seconds(),
            len({each.local_date for each in own}),
        )
        for pair, own in by_pair.items()
    )

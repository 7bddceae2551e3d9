"""When each device really is connected, and to which room's access point."""

from dataclasses import dataclass, replace

import numpy as np

from copresence.simulate.arrays import Columns, Ints, expand
from copresence.simulate.campus import Campus
from copresence.simulate.clock import HOUR, MINUTE, SECOND
from copresence.simulate.places import NOWHERE
from copresence.simulate.population import NO_DEVICE
from copresence.simulate.stays import Stays
from copresence.simulate.wifi_clients import Clients

MEAN_TIME_BETWEEN_RECONNECTS = 60 * MINUTE
ROAMING_SHARE = 0.06
LONGEST_SITTING = 3 * HOUR


@dataclass(frozen=True, eq=False)
class Sessions(Columns):
    device: Ints
    room: Ints
    start: Ints
    end: Ints


def sessions_on(campus: Campus, clients: Clients, day: int) -> Sessions:
    """The sessions that come of this day's stays. Those of one device never overlap."""
    rng = campus.random("wifi sessions", day)
    stays = campus.presence(day)
    population = campus.population
    base = np.maximum(population.home, population.office)
    left_behind = (population.laptop != NO_DEVICE) & (base != NOWHERE)
    left_behind &= rng.random(campus.people) < 0.15
    carried_laptop = np.where(left_behind, NO_DEVICE, population.laptop)

    switched_on = Sessions.concatenate(
        _phones(campus, stays, rng),
        _used_while_seated(campus, stays, carried_laptop, 0.45, rng),
        _used_while_seated(campus, stays, population.tablet, 0.2, rng),
        _daytime(campus, day, population.laptop[left_behind], base[left_behind], 8 * HOUR, rng),
        _visitors(campus, clients, day, rng),
    )
    sessions = _reconnecting(switched_on, rng)
    roams = rng.random(len(sessions)) < ROAMING_SHARE
    room = np.where(roams, campus.places.neighbour(sessions.room, rng), sessions.room)
    return Sessions.concatenate(replace(sessions, room=room), _equipment(campus, clients, day))


def _phones(campus: Campus, stays: Stays, rng: np.random.Generator) -> Sessions:
    """A phone follows its owner, but can pass along a corridor without connecting."""
    is_walk = (campus.places.kind == "path")[stays.room]
    connects = rng.random(len(stays)) < np.where(is_walk, 0.65, 0.98)
    phone = campus.population.phone[stays.person]
    return Sessions(phone, stays.room, stays.start, stays.end).take(connects)


def _used_while_seated(
    campus: Campus, stays: Stays, device_of: Ints, share: float, rng: np.random.Generator
) -> Sessions:
    has_desks = ~np.isin(campus.places.use, ["corridor", "canteen"])
    is_used = has_desks[stays.room] & (device_of[stays.person] != NO_DEVICE)
    seated = stays.take(is_used & (rng.random(len(stays)) < share))
    start = seated.start + rng.integers(30 * SECOND, 5 * MINUTE, len(seated))
    end = np.minimum(seated.end, start + rng.integers(20 * MINUTE, LONGEST_SITTING, len(seated)))
    return Sessions(device_of[seated.person], seated.room, start, end)


def _visitors(campus: Campus, clients: Clients, day: int, rng: np.random.Generator) -> Sessions:
    share = 0.75 if campus.is_teaching_day(day) and day not in campus.intervention_days else 0.2
    device = clients.visitors[rng.random(len(clients.visitors)) < share]
    room = rng.choice(np.flatnonzero(campus.places.kind == "public"), len(device))
    return _daytime(campus, day, device, room, 2 * HOUR, rng)


def _daytime(
    campus: Campus, day: int, device: Ints, room: Ints, longest: int, rng: np.random.Generator
) -> Sessions:
    start = rng.integers(campus.instant(day, 9), campus.instant(day, 14), len(device))
    return Sessions(device, room, start, start + rng.integers(longest // 4, longest, len(device)))


def _equipment(campus: Campus, clients: Clients, day: int) -> Sessions:
    """Printers and screens, which restart just after midnight every three to five days."""
    rng = campus.random("wifi equipment")
    count = len(clients.fixed)
    room = rng.choice(campus.places.rooms_used_as("corridor"), count)
    days_up = rng.integers(3, 6, count)
    delay = rng.integers(MINUTE, HOUR, count)
    midnights = np.array([campus.instant(day + ahead) for ahead in range(6)])
    sessions = Sessions(clients.fixed, room, midnights[0] + delay, midnights[days_up])
    return sessions.take(day % days_up == 0)


def _reconnecting(spans: Sessions, rng: np.random.Generator) -> Sessions:
    """Cut each span at random moments, with a pause before each new session."""
    length = spans.end - spans.start
    pieces = 1 + rng.poisson(length / MEAN_TIME_BETWEEN_RECONNECTS)
    span, position = expand(pieces)
    cut = spans.start[span] + (position > 0) * rng.integers(0, length[span])
    cut = cut[np.lexsort((cut, span))]
    end = np.where(position == pieces[span] - 1, spans.end[span], np.roll(cut, -1))
    mean_pause = np.where(position == 0, 5 * SECOND, 2 * MINUTE)
    start = cut + rng.exponential(mean_pause).astype(np.int64)
    return Sessions(spans.device[span], spans.room[span], start, end).take(end - start >= SECOND)

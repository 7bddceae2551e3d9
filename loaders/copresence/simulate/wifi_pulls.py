"""What the five-minute pulls show of the sessions, with the source's gaps and faults."""

from dataclasses import dataclass

import numpy as np

from copresence.simulate.arrays import Columns, Flags, Ints
from copresence.simulate.campus import Campus
from copresence.simulate.clock import MINUTE, SECOND
from copresence.simulate.wifi_sessions import Sessions

PULL_INTERVAL = 5 * MINUTE
# How long the controller remembers an ended session, so an outage loses some for good.
CLOSED_SESSION_MEMORY = 3 * PULL_INTERVAL
OUTAGE_HOURS = (13, 17)
MISSED_PULL_SHARE = 0.004
VANISHING_SHARE = 0.005
CLOCK_FAULT_SHARE = 0.01
CONFLICT_SHARE = 0.004


@dataclass(frozen=True, eq=False)
class LoggedSessions(Columns):
    """Sessions with a line in each pull from `first_pull` to `last_pull`, which index the pulls.

    The last line is a closed one if `is_closed`. The first names `first_room`, the others `room`.
    """

    device: Ints
    room: Ints
    first_room: Ints
    start: Ints
    end: Ints
    first_pull: Ints
    last_pull: Ints
    is_closed: Flags
    rssi: Ints


def pull_times(campus: Campus) -> Ints:
    """Every pull of the run that took place, in order."""
    return np.concatenate([_pulls_on(campus, day) for day in range(campus.days)])


def _pulls_on(campus: Campus, day: int) -> Ints:
    due = np.arange(campus.instant(day), campus.instant(day + 1), PULL_INTERVAL)
    is_missed = campus.random("missed pulls", day).random(len(due)) < MISSED_PULL_SHARE
    if day in campus.outage_days:
        went_down, came_back = (campus.instant(day, hour) for hour in OUTAGE_HOURS)
        is_missed |= (went_down <= due) & (due < came_back)
    return due[~is_missed]


def as_logged(campus: Campus, day: int, sessions: Sessions, pulls: Ints) -> LoggedSessions:
    """The sessions that at least one pull shows."""
    rng = campus.random("wifi faults", day)
    count = len(sessions)
    first_pull = np.searchsorted(pulls, sessions.start)
    closing_pull = np.searchsorted(pulls, sessions.end)
    closing_time = np.append(pulls, np.iinfo(np.int64).max)[closing_pull]
    is_closed = closing_time - sessions.end < CLOSED_SESSION_MEMORY
    is_closed &= rng.random(count) >= VANISHING_SHARE
    last_pull = np.where(is_closed, closing_pull, closing_pull - 1)

    # As in the source, the clock fault strikes sessions that start and end between two pulls.
    has_clock_fault = (first_pull == closing_pull) & (rng.random(count) < CLOCK_FAULT_SHARE)
    late_start = sessions.end + rng.integers(SECOND, PULL_INTERVAL, count)
    # Only a wrong start is odd, so it cannot merge two sessions by matching a true one.
    start = np.where(has_clock_fault, late_start | 1, sessions.start & ~1)
    has_conflict = (first_pull < closing_pull) & (rng.random(count) < CONFLICT_SHARE)
    other_room = campus.places.neighbour(sessions.room, rng)

    logged = LoggedSessions(
        device=sessions.device,
        room=sessions.room,
        first_room=np.where(has_conflict, other_room, sessions.room),
        start=start,
        end=sessions.end,
        first_pull=first_pull,
        last_pull=last_pull,
        is_closed=is_closed,
        rssi=rng.normal(-60, 9, count).clip(-88, -32).astype(np.int64),
    )
    return logged.take(first_pull <= last_pull)

"""A day's true whereabouts: its activities, the time at home around them and the walks between."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from copresence.simulate.clock import MINUTE, SECOND
from copresence.simulate.places import NOWHERE, Places
from copresence.simulate.stays import Stays
from copresence.simulate.timetable import WALKING_TIME, activities_on

if TYPE_CHECKING:
    from copresence.simulate.campus import Campus

SHORTEST_BREAK_AT_HOME = 25 * MINUTE


def presence_on(campus: Campus, day: int) -> Stays:
    """The stays that start on a day, by person and time. Between stays a person is outdoors."""
    activities = activities_on(campus, day)
    mornings = _mornings_at_home(campus, day, activities)
    stays = Stays.concatenate(activities, _returns_home(campus, day, activities))

    rng = campus.random("walks", day)
    ends_today = stays.end < campus.instant(day + 1)
    departures = Stays.concatenate(mornings, stays.take(ends_today))
    parts = [
        stays,
        _walks_in(campus.places, stays, rng),
        _walks_out(campus.places, departures, rng),
    ]
    # On later days the morning is the end of the previous night's stay.
    if day == 0:
        parts.append(mornings)
    return Stays.concatenate(*parts).in_order()


def _mornings_at_home(campus: Campus, day: int, activities: Stays) -> Stays:
    """From midnight until each resident first leaves, by person."""
    home = campus.population.home[activities.person]
    is_first = np.diff(activities.person, prepend=-1) != 0
    midnight = np.full(len(activities), campus.instant(day))
    mornings = Stays(activities.person, home, midnight, activities.start - WALKING_TIME)
    return mornings.take(is_first & (home != NOWHERE))


def _returns_home(campus: Campus, day: int, activities: Stays) -> Stays:
    """Residents go home in long breaks, and after their last activity for the night."""
    home = campus.population.home
    before = activities.take(home[activities.person] != NOWHERE)
    is_last = np.diff(before.person, append=-1) != 0
    leaves = np.roll(before.start, -1) - WALKING_TIME
    leaves[is_last] = _mornings_at_home(campus, day + 1, activities_on(campus, day + 1)).end
    stays = Stays(before.person, home[before.person], before.end + WALKING_TIME, leaves)
    return stays.take(stays.end - stays.start >= SHORTEST_BREAK_AT_HOME)


def _walks_in(places: Places, stays: Stays, rng: np.random.Generator) -> Stays:
    """Along the room's corridor, and before that through the lobby if the room is upstairs."""
    in_corridor, in_lobby = rng.integers(20 * SECOND, WALKING_TIME // 3, (2, len(stays)))
    reached_floor = stays.start - in_corridor
    lobby = Stays(stays.person, places.lobby[stays.room], reached_floor - in_lobby, reached_floor)
    corridor = Stays(stays.person, places.corridor[stays.room], reached_floor, stays.start)
    return Stays.concatenate(lobby.take(places.floor[stays.room] > 1), corridor)


def _walks_out(places: Places, stays: Stays, rng: np.random.Generator) -> Stays:
    in_corridor = rng.integers(20 * SECOND, WALKING_TIME // 3, len(stays))
    return Stays(stays.person, places.corridor[stays.room], stays.end, stays.end + in_corridor)

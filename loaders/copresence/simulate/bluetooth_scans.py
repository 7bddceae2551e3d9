"""What the study's devices sense: each other by Bluetooth, and the access points around them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from copresence.simulate.arrays import Columns, Ints, expand
from copresence.simulate.campus import Campus
from copresence.simulate.clock import MINUTE
from copresence.simulate.stays import Stays

SCAN_INTERVAL = 2 * MINUTE
SENSITIVITY_DBM = -66
ANSWER_RATE = 0.85
ROOM_METRES = {"flat": 6, "office": 6, "corridor": 8, "classroom": 14}
HALL_METRES = 30


@dataclass(frozen=True, eq=False)
class Scans(Columns):
    """A device scans both radios once in each round, at a moment of its own."""

    person: Ints
    room: Ints
    round: Ints
    time: Ints
    seat: NDArray[np.complex128]  # In metres.


def scans_on(campus: Campus, day: int, carriers: int) -> Scans:
    """A day's scans, by round and room. Devices are silent outdoors."""
    stays = Stays.concatenate(*(campus.presence(each) for each in range(max(day - 1, 0), day + 1)))
    stays = stays.take(stays.person < carriers)
    moment = campus.random("scan moments").integers(0, SCAN_INTERVAL, carriers)[stays.person]
    first, stop = (
        -((moment - np.clip(time, campus.instant(day), campus.instant(day + 1))) // SCAN_INTERVAL)
        for time in (stays.start, stays.end)
    )
    stay, step = expand(stop - first)
    rounds = first[stay] + step
    time = rounds * SCAN_INTERVAL + moment[stay]
    seat = _seats(campus, day, stays)
    scans = Scans(stays.person[stay], stays.room[stay], rounds, time, seat[stay])
    return scans.take(np.lexsort((scans.person, scans.room, scans.round)))


def sightings_of(campus: Campus, day: int, scans: Scans) -> tuple[Ints, Ints, Ints]:
    """The scan, sender and signal of each sighting. Walls stop the signal."""
    rng = campus.random("sightings", day)
    is_first = (np.diff(scans.round, prepend=-1) != 0) | (np.diff(scans.room, prepend=-1) != 0)
    group = np.cumsum(is_first) - 1
    scan, position = expand(np.bincount(group)[group])
    other = np.flatnonzero(is_first)[group[scan]] + position
    metres = np.maximum(np.abs(scans.seat[scan] - scans.seat[other]), 0.5)
    rssi = np.rint(-52 - 24 * np.log10(metres) + rng.normal(0, 3, len(scan))).astype(np.int64)
    is_seen = (scan != other) & (rssi >= SENSITIVITY_DBM) & (rng.random(len(scan)) < ANSWER_RATE)
    return scan[is_seen], scans.person[other[is_seen]], rssi[is_seen]


def readings_of(campus: Campus, day: int, scans: Scans) -> tuple[Ints, Ints, Ints]:
    """The scan, access point and signal of each reading. A room's number is its access point's."""
    rng = campus.random("scan readings", day)
    places = campus.places
    in_reach = (scans.room, places.neighbour(scans.room, rng), places.lobby[scans.room])
    room = np.stack(in_reach, axis=1)
    signal = np.rint(rng.normal([50, 30, 20], 5, room.shape)).astype(np.int64)
    is_heard = rng.random(room.shape) < 0.95
    is_heard[:, 2] &= (room[:, 2] != room[:, 0]) & (room[:, 2] != room[:, 1])
    return np.nonzero(is_heard)[0], room[is_heard], signal[is_heard]


def _seats(campus: Campus, day: int, stays: Stays) -> NDArray[np.complex128]:
    """Friends in one room sit around the same spot."""
    rng = campus.random("seats", day)
    size = np.array([ROOM_METRES.get(use, HALL_METRES) for use in campus.places.use])
    friends = campus.population.friend_group[stays.person]
    spots, spot = np.unique(friends * len(size) + stays.room, return_inverse=True)
    centre = rng.random((len(spots), 2))[spot] * size[stays.room, None]
    seats: NDArray[np.complex128] = (centre + rng.normal(0, 0.7, centre.shape)) @ [1, 1j]
    return seats

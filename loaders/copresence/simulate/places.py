"""Buildings, floors and rooms, in numbers that keep crowding the same at any size."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import isqrt

import numpy as np

from copresence.simulate.arrays import Flags, Ints, Texts, groups_needed
from copresence.simulate.headcount import CLASSES_PER_LECTURE, Headcount

NOWHERE = 0
KIND_OF_USE = {
    "nowhere": "",
    "classroom": "class",
    "lecture hall": "class",
    "canteen": "public",
    "library": "public",
    "corridor": "path",
    "flat": "residence",
    "office": "office",
}
FLOORS_PER_BUILDING = 3

# Open sea, so that the campus cannot be mistaken for a real one.
ORIGIN_LON, ORIGIN_LAT = -30.0, 10.0
PLOT_DEGREES = 0.0009


@dataclass(frozen=True)
class Building:
    key: str
    description: str
    area: str
    lon: float
    lat: float
    outline: tuple[tuple[float, float], ...]


@dataclass(frozen=True, eq=False)
class Places:
    """Arrays indexed by room id. Ids start at 1; entry 0 is `NOWHERE`, a placeholder.

    `building` indexes `buildings`, `number` counts rooms along a floor, `corridor` is the path
    room of the same floor and `lobby` that of the ground floor.
    """

    buildings: tuple[Building, ...]
    building: Ints
    floor: Ints
    number: Ints
    use: Texts
    kind: Texts
    corridor: Ints
    lobby: Ints

    @property
    def room_ids(self) -> Ints:
        return np.arange(1, len(self.use))

    @property
    def building_key(self) -> Texts:
        keys: Texts = np.array([building.key for building in self.buildings])
        return keys[self.building]

    def rooms_used_as(self, use: str) -> Ints:
        return np.flatnonzero(self.use == use)

    def neighbour(self, room: Ints, rng: np.random.Generator) -> Ints:
        """For each room, one that is next to it on the same floor."""
        step: Ints = rng.choice([-1, 1], len(room))
        beside = (room + step) % len(self.use)
        is_on_floor: Flags = self.corridor[beside] == self.corridor[room]
        return room + np.where(is_on_floor, step, -step)


@dataclass(frozen=True)
class _Wing:
    """Rooms that share buildings, and the (key, description) names those take in turn."""

    names: tuple[tuple[str, str], ...]
    rooms_per_floor: int
    uses: list[str]


def build_places(headcount: Headcount) -> Places:
    names: list[tuple[str, str]] = []
    rooms = [(0, 0, 0, "nowhere")]
    for key, description, floors in _floor_plans(headcount):
        for floor, uses in enumerate(floors, start=1):
            rooms += [(len(names), floor, number, use) for number, use in enumerate(uses, start=1)]
        names.append((key, description))

    building, floors_of, number, use = (np.array(column) for column in zip(*rooms, strict=True))
    room = np.arange(len(rooms))
    is_corridor = use == "corridor"
    return Places(
        buildings=tuple(_on_plot(plot, len(names), *name) for plot, name in enumerate(names)),
        building=building,
        floor=floors_of,
        number=number,
        use=use,
        kind=np.array([KIND_OF_USE[name] for name in use]),
        corridor=np.maximum.accumulate(room * is_corridor),
        lobby=np.maximum.accumulate(room * (is_corridor & (floors_of == 1))),
    )


def _wings(headcount: Headcount) -> list[_Wing]:
    def rooms(use: str, users: int, users_per_room: int) -> list[str]:
        return [use] * groups_needed(users, users_per_room)

    teaching = rooms("lecture hall", headcount.class_groups, CLASSES_PER_LECTURE)
    teaching += rooms("classroom", headcount.class_groups, 1)
    faculties = (("SCI", "Science"), ("ENG", "Engineering"), ("ART", "Arts"), ("LAW", "Law"))
    residences = (("OAK", "Oak Residence"), ("ELM", "Elm Residence"), ("ASH", "Ash Residence"))
    return [
        _Wing(faculties, 3, teaching),
        _Wing((("ADM", "Administration"),), 5, rooms("office", headcount.staff, 4)),
        _Wing((("LIB", "Library"),), 3, rooms("library", headcount.people, 60)),
        _Wing((("CAN", "Canteen"),), 4, rooms("canteen", headcount.people, 50)),
        _Wing(residences, 6, rooms("flat", headcount.residents, 4)),
    ]


def _floor_plans(headcount: Headcount) -> Iterator[tuple[str, str, list[list[str]]]]:
    """Each building's key, description and floors. A floor starts with its corridor."""
    for wing in _wings(headcount):
        floors = [
            ["corridor", *wing.uses[first : first + wing.rooms_per_floor]]
            for first in range(0, len(wing.uses), wing.rooms_per_floor)
        ]
        for index, first in enumerate(range(0, len(floors), FLOORS_PER_BUILDING)):
            repeat, position = divmod(index, len(wing.names))
            key, description = wing.names[position]
            if repeat:
                key, description = f"{key}{repeat + 1}", f"{description} {repeat + 1}"
            yield key, description, floors[first : first + FLOORS_PER_BUILDING]


def _on_plot(plot: int, plots: int, key: str, description: str) -> Building:
    """A rectangle within its own square of a grid, so that no two buildings overlap."""
    columns = isqrt(plots - 1) + 1
    row, column = divmod(plot, columns)
    lon = round(ORIGIN_LON + (column + 0.2 * (row % 2)) * PLOT_DEGREES, 6)
    lat = round(ORIGIN_LAT - row * PLOT_DEGREES, 6)
    half_width = PLOT_DEGREES * (0.22 + 0.04 * (plot % 4))
    half_depth = PLOT_DEGREES * (0.28 - 0.05 * (plot % 3))
    corners = ((-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1))
    outline = tuple(
        (round(lon + east * half_width, 6), round(lat + north * half_depth, 6))
        for east, north in corners
    )
    area = "North" if row < groups_needed(plots, columns) / 2 else "South"
    return Building(key, description, area, lon, lat, outline)

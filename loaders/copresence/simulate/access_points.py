"""What the IT department calls each room's access point."""

from dataclasses import dataclass

import numpy as np

from copresence.simulate.arrays import Ints, Texts
from copresence.simulate.campus import Campus

UNCONVENTIONAL_SHARE = 0.07
UNPLACED_PATH = "Root Area"


@dataclass(frozen=True, eq=False)
class AccessPoints:
    """Names and paths indexed by room id, and the rooms that only ap.csv can place."""

    name: Texts
    path: Texts
    listed_rooms: Ints


def access_points_of(campus: Campus) -> AccessPoints:
    places = campus.places
    floor = np.char.mod("%02d", places.floor)
    area = np.array([building.area for building in places.buildings])[places.building]
    name = places.building_key + "-" + floor + np.char.mod("-AP%02d", places.number)
    path = area + " > " + places.building_key + " > " + floor

    # Some keep their factory name, and half of those were never put on the controller's map.
    count = max(3, round(UNCONVENTIONAL_SHARE * len(places.room_ids)))
    unnamed = campus.random("access points").choice(places.room_ids, count, replace=False)
    unplaced = unnamed[: max(2, count // 2)]
    listed = unplaced[: min(2, len(unplaced) - 1)]
    room = np.arange(len(name))
    return AccessPoints(
        name=np.where(np.isin(room, unnamed), np.char.mod("AP00f2.%04x", room), name),
        path=np.where(np.isin(room, unplaced), UNPLACED_PATH, path),
        listed_rooms=np.sort(listed),
    )

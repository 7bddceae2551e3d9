"""The people of a campus, their groups and their devices."""

from dataclasses import dataclass

import numpy as np

from copresence.simulate.arrays import Flags, Ints, Texts, random_hashes
from copresence.simulate.headcount import Headcount
from copresence.simulate.places import NOWHERE, Places

NO_CLASS = -1
NO_DEVICE = -1
FRIEND_GROUP_SIZE = 4


@dataclass(frozen=True, eq=False)
class Population:
    """Arrays indexed by person, from 0, except `mac_address` and `owner`, indexed by device.

    `home` and `office` are room ids or `NOWHERE`. `phone`, `laptop` and `tablet` are devices or
    `NO_DEVICE`; everyone has a phone.
    """

    username: Texts
    is_staff: Flags
    class_group: Ints
    friend_group: Ints
    home: Ints
    office: Ints
    phone: Ints
    laptop: Ints
    tablet: Ints
    mac_address: Texts
    owner: Ints


def build_population(headcount: Headcount, places: Places, rng: np.random.Generator) -> Population:
    count = headcount.people
    person = np.arange(count)
    is_staff = person >= headcount.students
    class_group = person * headcount.class_groups // headcount.students

    # Classmates have adjacent numbers, so a local shuffle makes most friends classmates too.
    by_affinity = np.argsort(person + rng.normal(0, 8, count))
    friend_group = np.argsort(by_affinity) // FRIEND_GROUP_SIZE

    home = np.full(count, NOWHERE)
    residents = rng.permutation(headcount.students)[: headcount.residents]
    home[residents] = np.resize(places.rooms_used_as("flat"), headcount.residents)
    office = np.full(count, NOWHERE)
    office[is_staff] = np.resize(places.rooms_used_as("office"), headcount.staff)

    owns = np.arange(3)[:, None] < rng.choice([1, 2, 3], count, p=[0.3, 0.55, 0.15])
    phone, laptop, tablet = np.where(owns, owns.cumsum().reshape(owns.shape) - 1, NO_DEVICE)
    owner = np.nonzero(owns)[1]
    return Population(
        username=random_hashes(rng, count),
        is_staff=is_staff,
        class_group=np.where(is_staff, NO_CLASS, class_group),
        friend_group=friend_group,
        home=home,
        office=office,
        phone=phone,
        laptop=laptop,
        tablet=tablet,
        mac_address=random_hashes(rng, len(owner)),
        owner=owner,
    )

"""What people leave home for on a day: classes, office hours, meals and the library.

The day's periods leave at least `WALKING_TIME` between any two activities of one person.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from copresence.simulate.arrays import Flags, Ints
from copresence.simulate.clock import MINUTE
from copresence.simulate.headcount import CLASSES_PER_LECTURE, Headcount
from copresence.simulate.places import NOWHERE
from copresence.simulate.stays import Stays

if TYPE_CHECKING:
    from copresence.simulate.campus import Campus

WALKING_TIME = 6 * MINUTE
CLASS_STARTS = ((9, 0), (10, 30), (13, 30), (15, 0))
CLASS_LENGTH = 75 * MINUTE
# Each half of the office day spans two class periods.
OFFICE_STARTS = ((9, 0), (13, 30))
OFFICE_LENGTH = 165 * MINUTE


def activities_on(campus: Campus, day: int) -> Stays:
    """The day's activities by person and time. Every resident has at least one."""
    planner = _DayPlanner(campus, day)
    is_resident = campus.population.home != NOWHERE
    return Stays.concatenate(
        planner.meal((7, 25), is_resident & planner.some(0.5)),
        *planner.classes_or_study(),
        *planner.office_hours(),
        planner.meal((12, 0), (planner.came_in | is_resident) & planner.some(0.85)),
        planner.study((16, 30), planner.came_in & planner.some(0.3)),
        planner.meal((18, 15), is_resident | (planner.came_in & planner.some(0.15))),
        planner.study((20, 0), is_resident & planner.came_in & planner.some(0.25)),
    ).in_order()


def _class_rooms(campus: Campus, weekday: int, period: int) -> Ints:
    """Each class group's room, or `NOWHERE` in a free period. It is the same every week."""
    rng = campus.random(f"timetable {period}", weekday)
    groups = Headcount(campus.people).class_groups
    halls = campus.places.rooms_used_as("lecture hall")
    cohort = np.arange(groups) // CLASSES_PER_LECTURE
    has_lecture = (rng.random(len(halls)) < 0.2)[cohort]
    has_class = rng.random(groups) < 0.6
    classroom = rng.permutation(campus.places.rooms_used_as("classroom"))
    return np.where(has_lecture, halls[cohort], np.where(has_class, classroom, NOWHERE))


class _DayPlanner:
    def __init__(self, campus: Campus, day: int) -> None:
        self.campus = campus
        self.day = day
        self.population = campus.population
        self.rng = campus.random("activities", day)
        turnout = 0.92 if campus.is_teaching_day(day) else 0.15
        if day in campus.intervention_days:
            turnout *= 0.35
        self.came_in = self.some(turnout)

    def some(self, share: float) -> Flags:
        return self.rng.random(self.campus.people) < share

    def classes_or_study(self) -> list[Stays]:
        is_student_in = self.came_in & ~self.population.is_staff
        if not self.campus.is_teaching_day(self.day):
            return [self.study(at, is_student_in & self.some(0.5)) for at in CLASS_STARTS]
        stays = []
        for period, at in enumerate(CLASS_STARTS):
            rooms = _class_rooms(self.campus, self.campus.date_of(self.day).weekday(), period)
            room = rooms[self.population.class_group]
            attends = is_student_in & (room != NOWHERE) & self.some(0.93)
            stays.append(self._attend(attends, room, self._instant(at), CLASS_LENGTH))
            stays.append(self.study(at, is_student_in & (room == NOWHERE) & self.some(0.35)))
        return stays

    def office_hours(self) -> list[Stays]:
        at_work = self.came_in & self.population.is_staff
        return [
            self._attend(at_work, self.population.office, self._instant(at), OFFICE_LENGTH)
            for at in OFFICE_STARTS
        ]

    def meal(self, at: tuple[int, int], eats: Flags) -> Stays:
        """Friends share a table. They tend to keep to one canteen room."""
        friends = self.population.friend_group
        groups = int(friends.max()) + 1
        canteens = self.campus.places.rooms_used_as("canteen")
        keeps_habit = self.rng.random(groups) < 0.7
        room = np.where(keeps_habit, np.resize(canteens, groups), self.rng.choice(canteens, groups))
        start = self._instant(at) + self.rng.integers(0, 40 * MINUTE, groups)
        length = self.rng.integers(20 * MINUTE, 40 * MINUTE, groups)
        return self._attend(eats, room[friends], start[friends], length[friends])

    def study(self, at: tuple[int, int], studies: Flags) -> Stays:
        count = self.campus.people
        room = self.rng.choice(self.campus.places.rooms_used_as("library"), count)
        start = self._instant(at) + self.rng.integers(0, 15 * MINUTE, count)
        length = self.rng.integers(25 * MINUTE, 60 * MINUTE, count)
        return self._attend(studies, room, start, length)

    def _instant(self, at: tuple[int, int]) -> int:
        return self.campus.instant(self.day, *at)

    def _attend(self, attends: Flags, room: Ints, start: Ints | int, length: Ints | int) -> Stays:
        early, late = self.rng.integers(0, 4 * MINUTE, (2, self.campus.people))
        everyone = Stays(np.arange(self.campus.people), room, start - early, start + length + late)
        return everyone.take(attends)

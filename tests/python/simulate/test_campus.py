from datetime import date
from itertools import combinations

import numpy as np
import pytest

from copresence.simulate import Campus
from copresence.simulate.stays import Stays


@pytest.mark.parametrize(
    "campus",
    [
        Campus(),
        Campus(people=1, days=7),
        Campus(people=60, days=4, first_day=date(2025, 3, 28), timezone="Europe/London"),
    ],
)
def test_a_person_is_in_one_place_at_a_time(campus):
    stays = Stays.concatenate(*map(campus.presence, range(campus.days))).in_order()
    same_person = np.diff(stays.person) == 0
    assert (stays.start < stays.end).all()
    assert (stays.end[:-1] <= stays.start[1:])[same_person].all()
    assert np.isin(stays.room, campus.places.room_ids).all()


def test_stays_start_on_their_day_and_only_nights_at_home_outlast_it():
    campus = Campus(timezone="Asia/Kolkata")
    stays = campus.presence(1)
    assert campus.instant(1) <= stays.start.min() <= stays.start.max() < campus.instant(2)
    assert set(campus.places.kind[stays.room[stays.end > campus.instant(2)]]) == {"residence"}


def test_the_holiday_and_the_intervention_thin_classes():
    campus = Campus()
    usual, holiday, intervention = (
        (campus.places.kind[campus.presence(day).room] == "class").sum() for day in (2, 9, 16)
    )
    assert holiday == 0 < intervention < usual / 2


@pytest.mark.parametrize("people", [400, 8000])
def test_crowding_does_not_grow_with_the_campus(people):
    campus = Campus(people=people)
    stays = campus.presence(0)
    for clock in [(9, 30), (12, 35), (17, 0), (23, 0)]:
        now = campus.instant(0, *clock)
        assert 3 < np.bincount(stays.room[(stays.start <= now) & (now < stays.end)]).max() <= 80


def test_buildings_do_not_overlap():
    outlines = [np.array(building.outline) for building in Campus(people=3000).places.buildings]
    for one, other in combinations(outlines, 2):
        assert ((one.max(0) < other.min(0)) | (other.max(0) < one.min(0))).any()


def test_a_neighbour_is_another_room_on_the_same_floor():
    campus = Campus()
    room = np.repeat(campus.places.room_ids, 20)
    neighbour = campus.places.neighbour(room, campus.random("test"))
    assert (neighbour != room).all()
    assert (campus.places.corridor[neighbour] == campus.places.corridor[room]).all()


@pytest.mark.parametrize("bad", [{"people": 0}, {"days": 0}, {"seed": -1}, {"timezone": "Mars"}])
def test_an_impossible_campus_is_refused(bad):
    with pytest.raises(ValueError):
        Campus(**bad)

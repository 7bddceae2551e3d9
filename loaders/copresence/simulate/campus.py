"""The simulated world that every feed describes."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import cached_property
from zlib import crc32
from zoneinfo import ZoneInfo

import numpy as np

from copresence.simulate.clock import SECOND
from copresence.simulate.headcount import Headcount
from copresence.simulate.places import Places, build_places
from copresence.simulate.population import Population, build_population
from copresence.simulate.presence import presence_on
from copresence.simulate.stays import Stays


@dataclass(frozen=True)
class Campus:
    """A campus of any size; the defaults are the example campus.

    Days are numbered from 0. Nothing that happens on a day depends on `days`, so a shorter run is
    a prefix of a longer one.
    """

    people: int = 400
    days: int = 21
    seed: int = 1
    first_day: date = date(2025, 3, 3)
    timezone: str = "UTC"
    holidays: tuple[int, ...] = (9,)
    intervention_days: range = range(14, 21)
    outage_days: tuple[int, ...] = (10,)

    def __post_init__(self) -> None:
        if self.people < 1 or self.days < 1:
            raise ValueError("A campus needs at least one person and one day.")
        if self.seed < 0:
            raise ValueError("The seed must not be negative.")
        try:
            ZoneInfo(self.timezone)
        except (KeyError, ValueError, OSError) as error:
            raise ValueError(f"{self.timezone!r} is not an IANA time zone.") from error

    @cached_property
    def places(self) -> Places:
        return build_places(Headcount(self.people))

    @cached_property
    def population(self) -> Population:
        return build_population(Headcount(self.people), self.places, self.random("population"))

    def presence(self, day: int) -> Stays:
        """The true stays that start on this day. A night's stay runs on into the next day."""
        return presence_on(self, day)

    def random(self, purpose: str, day: int = 0) -> np.random.Generator:
        """A stream of its own for each purpose and day, so that no feed disturbs another."""
        return np.random.default_rng([self.seed, crc32(purpose.encode()), day])

    def date_of(self, day: int) -> date:
        return self.first_day + timedelta(days=day)

    def instant(self, day: int, hour: int = 0, minute: int = 0) -> int:
        """A local clock time, in epoch milliseconds."""
        local = datetime.combine(self.date_of(day), time(hour, minute), ZoneInfo(self.timezone))
        return int(local.timestamp()) * SECOND

    def is_teaching_day(self, day: int) -> bool:
        return self.date_of(day).weekday() < 5 and day not in self.holidays

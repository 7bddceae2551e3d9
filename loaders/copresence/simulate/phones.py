"""The phones feed: a few friends' raw uploads, laid out as Beiwe's server stores them."""

from base64 import urlsafe_b64encode
from collections.abc import Iterable, Iterator
from hashlib import sha256
from pathlib import Path

import numpy as np

from copresence.simulate.campus import Campus
from copresence.simulate.clock import HOUR, MINUTE, SECOND
from copresence.simulate.phone_sensors import motion_lines
from copresence.simulate.stays import Stays

STUDY = "simulatedcampusstudy0001"
SURVEY = "simulatedeveningsurvey01"
PARTICIPANTS = 8
STUDY_DAYS = 12
# The first participant's phone sends nothing from this day on.
QUIET_FROM_DAY = 6
BLUETOOTH_INTERVAL = 2 * MINUTE
WIFI_INTERVAL = 30 * MINUTE

_QUESTION = "q1,slider,How was your day?,min = 0; max = 10"
_QUESTION_COLUMNS = "question id,question type,question text,question answer options,answer"
_IDENTIFIER_COLUMNS = (
    "patient_id,MAC,phone_number,device_id,device_os,os_version,product,brand,hardware_id,"
    "manufacturer,model,beiwe_version"
)

# A path below the participant's folder, a header and rows.
Upload = tuple[str, str, Iterable[str]]


def participants(campus: Campus) -> list[int]:
    """Whole groups of friends, so that they meet."""
    by_group = np.argsort(campus.population.friend_group, kind="stable")
    return [int(person) for person in by_group[:PARTICIPANTS]]


def participant_id(person: int) -> str:
    return f"sim{person:05}"


def hashed(address: str) -> str:
    """As the apps hash an address when anonymized hashing is off."""
    return urlsafe_b64encode(sha256(address.encode()).digest()).decode()


def write(campus: Campus, site_dir: Path, *, truth: bool = True) -> None:
    """Write the uploads, and the seeds that name what they scanned. The stays are their truth."""
    people = participants(campus)
    _write_seeds(campus, people, site_dir / "seeds")
    for day in range(min(campus.days, STUDY_DAYS)):
        stays = campus.presence(day)
        stays = stays.take(np.isin(stays.person, people))
        stays = stays.take(campus.places.kind[stays.room] != "residence")
        for number, person in enumerate(people):
            if number == 0 and day >= QUIET_FROM_DAY:
                continue
            phone = _Phone(campus, person, day, stays, is_iphone=number % 4 == 3)
            for name, header, rows in phone.uploads():
                path = site_dir / "inbox/phones" / STUDY / participant_id(person) / name
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text("\n".join([header, *rows]), encoding="utf-8", newline="")


def _write_seeds(campus: Campus, people: list[int], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    beacons = [f"{hashed(f'beacon {person}')},{participant_id(person)}" for person in people]
    (folder / "phone_addresses.csv").write_text(
        "\n".join(["hashed_mac,participant_id", *beacons, ""])
    )
    # The proximity feed lists its own ids for the same rooms.
    places = folder / "place_types.csv"
    lines = places.read_text().splitlines() if places.exists() else ["access_point_id,location"]
    lines = [line for line in lines if "=," not in line]
    lines += [
        f"{hashed(f'room {room}')},{kind}"
        for room, kind in enumerate(campus.places.kind)
        if kind in ("class", "public")
    ]
    places.write_text("\n".join([*lines, ""]))


class _Phone:
    """One phone on one day. It scans and locates itself only away from home."""

    def __init__(
        self, campus: Campus, person: int, day: int, stays: Stays, *, is_iphone: bool
    ) -> None:
        self.campus, self.person, self.day, self.is_iphone = campus, person, day, is_iphone
        self.own, self.others = (
            stays.take(stays.person == person),
            stays.take(stays.person != person),
        )
        self.midnight = campus.instant(day)
        self.rng = campus.random(f"phone {person}", day)

    def uploads(self) -> Iterator[Upload]:
        if self.day == 0:
            yield self._identifiers()
        yield from self._sensors()
        yield from self._survey()
        if not self.is_iphone:
            yield from self._scans()
            yield from self._logs()

    def _identifiers(self) -> Upload:
        system = (
            "iOS,17.2,iPhone,Apple,none,Apple,iPhone14,5"
            if self.is_iphone
            else ("Android,14,simulated,none,none,none,Simulated")
        )
        row = f"{participant_id(self.person)},none,none,phone{self.person},{system},3.6.0"
        return f"identifiers_{self.midnight // SECOND}.csv", _IDENTIFIER_COLUMNS, [row]

    def _sensors(self) -> Iterator[Upload]:
        name = f"{self.midnight}.csv"
        bursts = self.midnight + HOUR * np.arange(8, 22)[:, None] + 100 * np.arange(20)
        motion = motion_lines(self.rng, bursts.ravel(), "unknown")
        yield f"accel/{name}", "timestamp,accuracy,x,y,z", motion
        if self.day % 5 == 4:  # A retry after a broken connection.
            yield f"accel/{name}-duplicate-simulated0", "timestamp,accuracy,x,y,z", motion[:50]

        places, fixes = self.campus.places, []
        for time, room in self._every(10 * MINUTE):
            building = places.buildings[places.building[room]]
            north, east = self.rng.normal(0, 5e-5, 2)
            fixes.append(f"{time},{building.lat + north:.6f},{building.lon + east:.6f},12.0,8.0")
        columns = ["timestamp", "latitude", "longitude", "altitude", "accuracy"]
        yield f"gps/{name}", ("," if self.is_iphone else ", ").join(columns), fixes

        times = self.midnight + np.sort(self.rng.integers(7 * HOUR, 23 * HOUR, 20))
        header, events = "timestamp, event", ("Screen turned on", "Screen turned off")
        if self.is_iphone:
            header, events = "timestamp,event,level", ("Unlocked,0.7", "Locked,0.7")
        yield f"powerState/{name}", header, [f"{t},{events[n % 2]}" for n, t in enumerate(times)]

    def _survey(self) -> Iterator[Upload]:
        time = self.midnight + int(self.rng.integers(20 * HOUR, 22 * HOUR))
        answer = f"{_QUESTION},{self.rng.integers(11)}"
        header = f"timestamp,{_QUESTION_COLUMNS}"
        rows = [f"{time},{answer}", f"{time + 900},User hit submit"]
        if self.is_iphone:
            header, rows = (
                f"{header},event",
                [f"{time},{answer},changed", f"{time + 900},,,,,,submitted"],
            )
        yield f"surveyTimings/{SURVEY}/{time}.csv", header, rows
        yield f"surveyAnswers/{SURVEY}/{time + 900}.csv", _QUESTION_COLUMNS, [answer]

    def _scans(self) -> Iterator[Upload]:
        others, heard = self.others, []
        for time, room in self._every(BLUETOOTH_INTERVAL):
            near = others.person[
                (others.room == room) & (others.start <= time) & (time < others.end)
            ]
            addresses = [*(f"beacon {person}" for person in near), f"stranger {time}"]
            heard += [f"{time},{hashed(each)},{self.rng.integers(-59, -40)}" for each in addresses]
        yield f"bluetoothLog/{self.midnight}.csv", "timestamp, hashed MAC, RSSI", heard

        for time, room in self._every(WIFI_INTERVAL):
            corridor = self.campus.places.corridor[room]
            signals = {corridor: self.rng.integers(-85, -70), room: self.rng.integers(-60, -40)}
            rows = [f"{hashed(f'room {each}')},2412,{rssi}" for each, rssi in signals.items()]
            yield f"wifiLog/{time}.csv", "hashed MAC, frequency, RSSI", [*rows, ""]

    def _logs(self) -> Iterator[Upload]:
        name, time = (
            f"{self.midnight}.csv",
            self.midnight + int(self.rng.integers(9 * HOUR, 21 * HOUR)),
        )
        call = f"{hashed('home')},Outgoing Call,{time},{self.rng.integers(600)}"
        yield (
            f"callLog/{name}",
            "hashed phone number,call type,timestamp,duration in seconds",
            [call],
        )
        messages = [f"{time} service started", "battery is fine", f"{time + SECOND},wifi is on"]
        yield f"logFile/{name}", "THIS LINE IS A LOG FILE HEADER", messages

    def _every(self, interval: int) -> Iterator[tuple[int, int]]:
        """The times of a study-wide schedule at which the person is in a room, with that room."""
        for start, end, room in zip(self.own.start, self.own.end, self.own.room, strict=True):
            for time in range(-(-start // interval) * interval, end, interval):
                yield time, int(room)

"""The seeds that describe a simulated campus."""

import csv
import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from copresence.simulate import wifi_clients
from copresence.simulate.access_points import access_points_of
from copresence.simulate.campus import Campus
from copresence.simulate.places import Building

Row = tuple[object, ...]

HEADERS = {
    "day": "day,dow_number,dow_char,month_number,month_char,academic_year,academic_semester,"
    "academic_week,public_holiday,intervention,pull_hours_missing,number_of_missing_hours",
    "ssid": "name,in_it_configuration,tmp,authentication_type,user_class",
    "protocol": "name,frequency",
    "ap": "name,path,area,building,floor,apid,resolved_by_name,rule_log,building_key,description,"
    "nusit_prefix,nusit_description,floor_key",
    "shared_accounts": "username",
}
# Spelled out because strftime follows the locale.
WEEKDAYS = ("Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat")
MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
FIRST_ACADEMIC_MONTH = 8

# The open SSID is left out, to show what becomes of an unlisted one.
SSIDS: list[Row] = [
    (wifi_clients.STUDENT_SSID, "true", "false", "802.1X", "student"),
    (wifi_clients.STAFF_SSID, "true", "false", "802.1X", "staff"),
    (wifi_clients.ROAMING_SSID, "true", "false", "802.1X", "eduroam alliance"),
    (wifi_clients.GUEST_SSID, "true", "false", "web portal", "guest"),
    (wifi_clients.EQUIPMENT_SSID, "true", "false", "pre-shared key", "equipment"),
]


def write(campus: Campus, site_dir: Path) -> None:
    folder = site_dir / "seeds"
    folder.mkdir(parents=True, exist_ok=True)
    rows: dict[str, Iterable[Row]] = {
        "day": _days(campus),
        "ssid": SSIDS,
        "protocol": wifi_clients.PROTOCOL_GHZ.items(),
        "ap": _listed_access_points(campus),
        "shared_accounts": [(wifi_clients.guest_username(campus),)],
    }
    for name, header in HEADERS.items():
        with (folder / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, lineterminator="\n").writerows([header.split(","), *rows[name]])

    features = ",\n".join(json.dumps(_feature(building)) for building in campus.places.buildings)
    (folder / "building.geojson").write_text(
        f'{{"type": "FeatureCollection", "features": [\n{features}\n]}}\n', encoding="utf-8"
    )


def _days(campus: Campus) -> Iterator[Row]:
    for day in range(campus.days):
        date = campus.date_of(day)
        days_since_sunday = date.isoweekday() % 7
        is_first_semester = date.month >= FIRST_ACADEMIC_MONTH
        opening_year = date.year if is_first_semester else date.year - 1
        yield (
            date.isoformat(),
            days_since_sunday + 1,
            WEEKDAYS[days_since_sunday],
            date.month,
            MONTHS[date.month - 1],
            f"{opening_year}/{opening_year + 1}",
            1 if is_first_semester else 2,
            f"Week {(day + campus.first_day.weekday()) // 7 + 1}",
            "true" if day in campus.holidays else "false",
            "Remote teaching" if day in campus.intervention_days else "",
            "",
            "",
        )


def _listed_access_points(campus: Campus) -> Iterator[Row]:
    places, access_points = campus.places, access_points_of(campus)
    for room in access_points.listed_rooms:
        building = places.buildings[places.building[room]]
        floor = f"{places.floor[room]:02d}"
        yield (
            access_points.name[room],
            access_points.path[room],
            building.area,
            building.key,
            floor,
            f"AP{places.number[room]:02d}",
            "false",
            "site survey",
            building.key,
            building.description,
            building.key,
            building.description,
            f"{building.key}-{floor}",
        )


def _feature(building: Building) -> dict[str, object]:
    return {
        "type": "Feature",
        "properties": {
            "key": building.key,
            "description": building.description,
            "lon": building.lon,
            "lat": building.lat,
        },
        "geometry": {"type": "Polygon", "coordinates": [building.outline]},
    }

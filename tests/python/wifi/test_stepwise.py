"""Loading in any order gives the marts of one full build, and both equal the reference."""

import gzip
import random
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from pulls import OPEN, Line, text
from wifi_reference import Campus, Span, slots_of

pytestmark = pytest.mark.xdist_group("wifi_stepwise")

# A half-hour zone whose clocks go forward on 5 October 2025, which makes a day of 23 hours.
ZONE = "Australia/Adelaide"
FIRST = datetime(2025, 10, 2)
ACCESS_POINTS = ("A-1-x", "A-1-y", "A-2-x", "B-1-x", "cupboard")
# Open at every pull, it counts until the last file shows that it has run past 24 hours.
GROWING = [
    Line("fixed", "printer", "A-1-x", FIRST, OPEN, FIRST + timedelta(hours=hours))
    for hours in (6, 23, 25)
]


def random_lines(rng):
    lines = []
    for _ in range(900):
        user = rng.choice(["u1", "u2", "u3", "u4", "007", "NA", "guest", "kiosk", ""])
        mac = f"{user or 'anon'}-{rng.randrange(9 if user == 'guest' else 3)}"
        start = FIRST + timedelta(minutes=5 * rng.randrange(6 * 288), seconds=rng.choice([0, 0, 7]))
        for _ in range(rng.choice([1, 1, 2, 4])):
            minutes = rng.choice([-3, 0, 5, 10, 15, 40, 90, 400, 1440, 1441])
            end = rng.choice([start + timedelta(minutes=minutes)] * 3 + [OPEN, None])
            pull = start.replace(second=0) + timedelta(minutes=rng.choice([0, 20, 20, 300]))
            ap = ACCESS_POINTS[(start.hour // 3 + (rng.random() < 0.3)) % 5]
            pull = rng.choice([pull] * 5 + [None])
            rssi, ssid = rng.choice([-50, -70, None]), rng.choice(["campus", 'say "hi"'])
            lines.append(Line(user, mac, ap, start, end, pull, rssi, ssid))
    return lines


@pytest.fixture(scope="module", params=[1, pytest.param(2, marks=pytest.mark.slow)])
def sites(request, new_site):
    rng = random.Random(request.param)
    lines = sorted(random_lines(rng), key=lambda line: line.pull or line.start)
    files = [lines[first : first + 150] for first in range(0, len(lines), 150)]
    rng.shuffle(files)
    # Far from the rest, so that withdrawing it empties days and shortens the calendar.
    stray = Line("ghost", "g", "C-1-x", FIRST - timedelta(days=9), FIRST - timedelta(days=8), None)

    stepwise, full = (new_site(built=True, site_timezone=ZONE) for _ in range(2))
    stepwise.write("inbox/wifi/stray.tsv", text([stray, lines[0]._replace(pull=None, end=FIRST)]))
    for step in range(3):
        for number, file in list(enumerate(files))[step::3]:
            stepwise.write(f"inbox/wifi/{number}.tsv", text(file))
            stepwise.write(f"inbox/wifi/again/{number}.gz", gzip.compress(text(file[:50]).encode()))
        stepwise.write("inbox/wifi/growing.tsv", text(GROWING[: step + 1]))
        if step == 2:
            assert stepwise.value("select count(*) from wifi.dim_people where label = 'fixed'")
            stepwise.cli("unload", "inbox/wifi/stray.tsv")
        stepwise.cli("run")

    full.write("inbox/wifi/all.tsv", text(lines + GROWING))
    full.cli("run")
    return stepwise, full, lines + GROWING


def assert_equals_reference(site, expected):
    def same(sql, rows):
        assert rows, "the reference has nothing to compare"
        assert sorted(site.query(sql), key=repr) == sorted(map(tuple, rows), key=repr)

    same(
        """select coalesce(username, ''), mac_address, access_point, started_at, ended_at, is_open,
        rssi_dbm, ssid, is_overlong, has_clock_fault, has_access_point_conflict
        from wifi.rpt_sessions""",
        expected.sessions,
    )
    same(
        """select mac_address, started_at, name from audit.fct_access_point_conflicts
        join wifi.dim_devices using (device_key)
        join wifi.dim_access_points on access_point_key = losing_access_point_key""",
        expected.losers,
    )
    same(
        """select label, name, started_at, ended_at from wifi.fct_stays
        join wifi.dim_people using (person_key)
        join wifi.dim_access_points using (access_point_key)""",
        expected.stays,
    )
    same(
        """select least(a.label, b.label), greatest(a.label, b.label), name, started_at, ended_at
        from wifi.fct_contacts join wifi.dim_access_points using (access_point_key)
        join wifi.dim_people a on a.person_key = person_key_1
        join wifi.dim_people b on b.person_key = person_key_2""",
        expected.contacts(),
    )
    same(
        """select label, building_key, started_at, ended_at
        from wifi.fct_building_visits join wifi.dim_people using (person_key)""",
        expected.visits(),
    )
    same(
        """select origin_building_key, destination_building_key, hour_started_at, move_count
        from wifi.fct_building_flows""",
        [(*flow, count) for flow, count in expected.flows().items()],
    )
    same(
        """select level, place, slot_started_at, people_at_least, devices_at_least
        from wifi.fct_occupancy where people_at_least + devices_at_least > 0""",
        [(*key, *counts) for key, counts in expected.occupancy().items()],
    )
    same(
        "select distinct slot_started_at from wifi.fct_occupancy where people_count is not null",
        {tuple(slots_of(Span("", "", pull, pull))) for pull in expected.pulls},
    )


def test_steps_equal_one_full_build(sites):
    stepwise, full, _ = sites
    assert stepwise.marts() == full.marts()


def test_marts_equal_the_reference(sites):
    stepwise, _, lines = sites
    assert_equals_reference(stepwise, Campus(lines, ZoneInfo(ZONE)))


def test_the_short_day_has_23_hours(sites):
    hours = dict(sites[0].query("select day::varchar, hour_count from wifi.dim_days"))
    assert (hours["2025-10-04"], hours["2025-10-05"]) == (24, 23)


def test_withdrawn_names_are_not_in_the_published_bytes(sites):
    assert sites[0].raw("from raw.wifi_clients where username = 'ghost'") == []
    current = "select name from wifi.snap_access_points where dbt_valid_to is null"
    assert ("C-1-x",) not in sites[0].query(current)
    assert b"ghost" not in (sites[0].folder / "published.duckdb").read_bytes()


def test_a_changed_zone_threshold_and_seed_restate_history(sites):
    _, site, lines = sites
    settings = (site.folder / "dbt_project.yml").read_text()
    changed = settings.replace(ZONE, "America/New_York").replace(
        "contact_minutes: 10", "contact_minutes: 30"
    )
    site.write("dbt_project.yml", changed)
    site.write("seeds/shared_accounts.csv", "username\nkiosk\n")
    site.cli("run")
    zone = ZoneInfo("America/New_York")
    assert_equals_reference(site, Campus(lines, zone, {"kiosk"}, timedelta(minutes=30)))

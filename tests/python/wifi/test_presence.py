"""Symptoms reported against other Wi-Fi counters, and tracing, on one small site."""

import csv
import json
from datetime import datetime

import pytest

from copresence.site import Site
from pulls import OPEN, Line, at, session, text

pytestmark = pytest.mark.xdist_group("wifi_presence")


@pytest.fixture(scope="module")
def site(new_site):
    """Each case has a day of March 2025 to itself."""
    sessions = [
        *((f"owner{n % 2}", f"five{n}", "LIB-1-a", "03 10:00", "03 11:00") for n in range(5)),
        ("rotating", "private1", "LIB-1-a", "04 10:00", "04 11:00"),
        ("rotating", "private2", "LIB-1-a", "05 10:00", "05 11:00"),
        ("desk", "desktop", "LAB-1-a", "06 09:00", "07 12:00"),
        ("visitor", "v", "LAB-1-a", "06 14:00", "06 15:00"),
        ("walker", "w", "LIB-1-a", "08 09:00", "08 10:00"),
        ("walker", "w", "LIB-2-a", "08 10:00:02", "08 11:00"),
        *(
            ("bouncer", "b", f"LIB-1-{'ab'[n % 2]}", f"09 1{n}:00", f"09 1{n + 1}:00")
            for n in range(6)
        ),
        ("roamer", "r", "LIB-1-a", "10 09:00", "10 15:00"),
        ("roamer", "r", "LAB-1-a", "10 10:00", "10 11:00"),
        # A chain: index meets first, who met early before that and meets second afterwards.
        ("early", "e", "LAB-1-a", "12 08:00", "12 09:00"),
        ("first", "f", "LAB-1-a", "12 08:00", "12 09:00"),
        ("index", "i", "LIB-1-a", "12 10:00", "12 12:00"),
        ("first", "f", "LIB-1-a", "12 10:30", "12 11:00"),
        ("=longest", "l", "LIB-1-a", "12 10:00", "12 11:00"),
        ("first", "f", "LAB-1-a", "12 13:00", "12 14:00"),
        ("second", "s", "LAB-1-a", "12 13:30", "12 15:00"),
        ("third", "t", "LAB-1-a", "12 14:10", "12 15:00"),
        ("passer", "p", "LIB-1-a", "12 11:05", "12 11:13"),
        ("passer", "p", "LIB-1-a", "12 11:40", "12 11:48"),
        *(
            ("guest", f"g{n}", f"LIB-1-{'ab'[n // 2 > 0]}", "13 10:00", "13 11:00")
            for n in range(6)
        ),
        ("", "portal", "LIB-1-a", "14 10:00", "14 10:15"),
        ("signed-in", "portal", "LIB-1-a", "14 10:00", "14 11:00"),
        ("owl", "o", "LIB-1-a", "14 23:00", "15 01:00"),
        ("lark", "k", "LIB-1-a", "14 23:55", "15 00:06"),
    ]
    lines = [line for each in sessions for line in session(*each)]
    lines += [
        Line("dropped", "d", "LIB-1-a", at("11 09:00"), OPEN, at(f"11 09:{m}")) for m in (10, 15)
    ]
    lines += session("later", "x", "LIB-1-a", "11 09:00", "11 12:00")
    lines.append(Line("old", "printer", "LAB-1-a", datetime(2024, 3, 1), OPEN, at("11 09:10")))
    site = new_site(built=True)
    site.write("inbox/wifi/cases.tsv", text(lines))
    site.cli("run")
    return site


def occupancy(site, place, slot):
    (counts,) = site.query(
        "select people_count, device_count from wifi.fct_occupancy "
        "where place = ? and slot_started_at = ?",
        [place, at(slot)],
    )
    return counts


def of(site, table, person, columns):
    return site.query(
        f"select {columns} from wifi.{table} join wifi.dim_people using (person_key) "
        "where label = ? order by all",
        [person],
    )


def trace(site, user, day, *options):
    dates = "--from", f"2025-03-{day}", "--to", f"2025-03-{day}"
    output = site.cli("trace", user, *dates, "--format", "json", *options)
    return json.loads(output[output.index("{") :])


def reached(site, user, day, *options):
    (subject,) = trace(site, user, day, *options)["subjects"]
    return [(row["depth"], row["person"], row["minutes"]) for row in subject["contacts"]]


def test_five_devices_under_two_usernames_are_two_people(site):
    assert occupancy(site, "site", "03 10:15") == (2, 5)
    assert site.value("select count(*) from wifi.fct_contacts where local_date = '2025-03-03'") == 1


def test_a_changing_address_stays_one_person(site):
    assert of(site, "fct_stays", "rotating", "day(local_date)") == [(4,), (5,)]


def test_a_machine_left_on_does_not_occupy_the_night(site):
    assert site.value("select is_overlong from wifi.rpt_sessions where username = 'desk'")
    assert occupancy(site, "LAB", "06 14:15") == (1, 1)
    assert occupancy(site, "LAB", "07 03:00") == (0, 0)


def test_moving_within_a_building_is_one_visit(site):
    visits = of(site, "fct_building_visits", "walker", "started_at, ended_at")
    assert visits == [(at("08 09:00"), at("08 11:00"))]


def test_bouncing_between_radios_counts_no_time_twice(site):
    assert site.value("select count(*) from wifi.rpt_sessions where username = 'bouncer'") == 6
    assert of(site, "fct_building_visits", "bouncer", "duration_seconds") == [(6 * 3600,)]
    assert of(site, "fct_stays", "bouncer", "sum(duration_seconds)") == [(6 * 3600,)]


def test_a_client_listed_at_two_access_points_is_at_the_later_one(site):
    counts = [occupancy(site, place, "10 10:15") for place in ("LIB", "LAB", "site")]
    assert counts == [(0, 0), (1, 1), (1, 1)]


def test_a_session_that_vanishes_ends_at_its_last_pull(site):
    ends = site.query("select ended_at, is_open from wifi.rpt_sessions where username = 'dropped'")
    assert ends == [(at("11 09:15"), True)]


def test_a_slot_without_a_pull_is_unknown(site):
    assert occupancy(site, "site", "03 20:00") == (None, None)


def test_an_overlong_session_does_not_stretch_the_log(site):
    assert site.value("select min(day)::varchar from wifi.dim_days") == "2024-03-01"
    assert site.value("select min(local_date)::varchar from wifi.fct_occupancy") == "2025-03-03"


def test_a_device_is_not_its_owners_contact(site):
    assert reached(site, "signed-in", 14) == []
    assert site.value("select count(*) from wifi.fct_contacts where local_date = '2025-03-14'") == 1


def test_a_window_may_start_at_any_date(site):
    assert "lark" in site.cli("trace", "owl", "--from", "0001-01-01", "--to", "9999-12-31")


def test_contacts_are_ranked_by_time_together(site):
    assert reached(site, "index", 12) == [(1, "=longest", 60), (1, "first", 30)]


def test_depth_follows_time(site):
    further = [row for row in reached(site, "index", 12, "--depth", 3) if row[0] > 1]
    assert further == [(2, "second", 30), (3, "third", 50)]


@pytest.mark.parametrize(("minutes", "is_found"), [(16, True), (16.1, False)])
def test_short_overlaps_add_up(site, minutes, is_found):
    found = reached(site, "index", 12, "--cumulative-minutes", minutes)
    assert ((1, "passer", 16) in found) == is_found


@pytest.mark.parametrize("day", [14, 15])
def test_a_contact_across_midnight_is_found_from_either_day(site, day):
    assert reached(site, "owl", day) == [(1, "lark", 11)]


def test_a_shared_account_is_traced_device_by_device(site):
    result = trace(site, "guest", 13)
    contacts = {s["label"]: [row["person"] for row in s["contacts"]] for s in result["subjects"]}
    assert (len(contacts), contacts["g0"], contacts["g2"]) == (6, ["g1"], ["g3", "g4", "g5"])
    assert "shared" in result["warnings"][-1]


def test_missing_pulls_and_days_outside_the_log_are_warned_of(site):
    output = site.cli("trace", "owl", "--from", "2025-03-15", "--to", "2025-03-17")
    assert "Pulls are missing on 2025-03-15 (22.75 h)" in output
    assert "2 day(s) of the window lie outside the log" in output
    assert "lark" in output


def test_csv_has_stays_and_contacts_and_no_formulas(site):
    output = site.cli("trace", "index", "--from=2025-03-12", "--to=2025-03-12", "--format=csv")
    rows = csv.DictReader(line for line in output.splitlines() if not line.startswith("Warning"))
    assert [(row["kind"], row["person"], row["places"]) for row in rows] == [
        ("stay", "", "LIB-1-a (LIB)"),
        ("contact", "'=longest", "LIB-1-a (LIB)"),
        ("contact", "first", "LIB-1-a (LIB)"),
    ]


def test_an_unknown_user_is_named(site):
    output = site.cli("trace", "no' body", "--from=2025-03-12", "--to=2025-03-12", exit_code=2)
    assert "No session has the username no' body" in output


def test_trace_works_while_a_run_holds_the_site(site):
    with Site(site.folder).lock():
        assert reached(site, "owl", 14) == [(1, "lark", 11)]

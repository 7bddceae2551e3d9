"""Files in any order give the marts of one build, which are those of the reference."""

import operator
import random
from collections import defaultdict
from datetime import UTC, date, datetime, timedelta
from itertools import combinations
from types import SimpleNamespace
from zoneinfo import ZoneInfo

import pytest

import proximity_reference as reference

pytestmark = pytest.mark.xdist_group("proximity_stepwise")

# A half-hour zone whose clocks go forward on 2 October 2011.
ZONE = ZoneInfo("Australia/Adelaide")
DATES = [date(2011, 9, 29) + timedelta(days=n) for n in range(7)]
REGULARS = ["007", "10", "9", "NA", "356938035643809"]
VISITOR, STRANGER = "5", "6"  # Each comes on one day. No list names the stranger.
VISIT_DATE, NODE_DATE, UNSCANNED_DATE = DATES[1], DATES[4], DATES[6]
LABELS = {"007": "Z", "10": "Y", "9": "X", "NA": "W", "356938035643809": "V", VISITOR: "node5"}
PLACES = {7: "public", 16: "public", 29: "class", 30: "class"}


def local(time):
    return time.replace(tzinfo=UTC).astimezone(ZONE)


def random_study(rng):
    sightings, scans = [], []
    for day in DATES:
        midnight = datetime(*day.timetuple()[:3], tzinfo=ZONE).astimezone(UTC).replace(tzinfo=None)
        present = REGULARS + ([VISITOR, STRANGER] if day == VISIT_DATE else [])
        for pair in combinations(present, 2):
            overnight = [1430] if day != DATES[-1] and set(pair) <= set(REGULARS) else []
            for minute in [*rng.sample(range(1100), 7), 115, *overnight]:
                time = midnight + timedelta(minutes=minute)
                room = rng.choice([7, 16, 29, 30, 100])
                for _ in range(rng.choice([1, 2, 8, 30])):
                    receiver, sender = rng.sample(pair, 2)
                    sender = receiver if rng.random() < 0.02 else sender
                    sightings.append((time, receiver, sender, rng.choice([-61, -60, *[-50] * 9])))
                    if rng.random() < 0.5 and local(time).date() != UNSCANNED_DATE:
                        signals = {ap: rng.randint(1, 4) for ap in rng.sample([0, 8, 9, 100], 2)}
                        scans.append((time, receiver, signals | {room: rng.randint(3, 6)}))
                    time += timedelta(
                        milliseconds=rng.choice([0, 300_000, 300_001, *[99_500] * 17])
                    )
    return sightings, sorted(scans, key=lambda scan: scan[0])


def files_of(sightings, scans, rng):
    """Each sighting is in event_3, the plain layout or both."""
    lines = defaultdict(list)
    for time, receiver, sender, rssi in sightings:
        clock = local(time)
        layouts = rng.choice(["e", "p", "ep"])
        if "p" in layouts:
            spelled = rng.choice([clock.isoformat(), round(clock.timestamp() * 1000)])
            lines["bluetooth/plain", clock.date()].append(f"{spelled},{receiver},{sender},{rssi}")
        if "e" in layouts:
            named = f"{sender},,"
            if clock.date() == NODE_DATE and sender == "9":
                named = rng.choice([",node9,node5", ",,node9"])
            hour = f"{clock.hour}.{clock:%M:%S.%f}"[:-3]
            lines["bluetooth/event_3", clock.date()].append(
                f"{receiver},{named},{hour},{clock:%m,%d},{rssi}"
            )
    for trace, (time, imei, signals) in enumerate(scans):
        clock = local(time)
        lines["wifi_scans/trace", clock.date()].append(f"{trace},{imei},{clock:%F %T.%f}"[:-3])
        lines["wifi_scans/event", clock.date()] += [f"{trace},{a},{s}" for a, s in signals.items()]
    headers = {
        "bluetooth/plain": "timestamp,receiver,sender,rssi",
        "bluetooth/event_3": "rcvrimei,sndrimei,sndrnode,srcnode,time,month,date,rssi",
        "wifi_scans/trace": "id,imei,timestamp",
        "wifi_scans/event": "trace,ap,ssi",
    }
    return {
        f"{kind}_{day}.csv": "\n".join([headers[kind], *rng.sample(rows, len(rows)), ""])
        for (kind, day), rows in lines.items()
    } | {
        "bluetooth/deviceID.csv": "imei,id\n" + "".join(f"{i},{LABELS[i]}\n" for i in REGULARS),
        "bluetooth/device_1.csv": f"node,imei\nnode9,9\nnode5,{VISITOR}\n",
    }


def fingerprints(site):
    rows = site.query(
        "select model, period::date, fingerprint from state.periods where period is not null",
        file="warehouse.duckdb",
    )
    return set(rows)


@pytest.fixture(scope="module")
def study(new_site, tmp_path_factory):
    rng = random.Random(3)
    sightings, scans = random_study(rng)
    files = files_of(sightings, scans, rng)
    stepwise = new_site(site_timezone=ZONE.key, bluetooth_year=2011)
    places = "".join(f"{point},{kind}\n" for point, kind in PLACES.items())
    stepwise.write("seeds/place_types.csv", f"access_point_id,location\n{places}")

    def deliver(site, names):
        """Returns the dates that each model restated."""
        before = fingerprints(site) if site.folder.joinpath("warehouse.duckdb").exists() else set()
        for name in names:
            site.write(f"inbox/{name}", files[name])
        site.cli("run")
        restated = defaultdict(set)
        for model, day, _ in fingerprints(site) - before:
            restated[model].add(day)
        return restated

    deliver(stepwise, [])
    full = stepwise.copy(tmp_path_factory.mktemp("full") / "site")
    deliver(full, files)

    late = {
        "sightings": [f"bluetooth/{kind}_{VISIT_DATE}.csv" for kind in ("plain", "event_3")],
        "registry": ["bluetooth/device_1.csv"],
        "scans": [f"wifi_scans/event_{DATES[0]}.csv", f"wifi_scans/trace_{DATES[3]}.csv"],
    }
    files["bluetooth/wrong.csv"] = "timestamp,receiver,sender\n2011-10-09T12:00:00,9,10\n"
    deliver(stepwise, files.keys() - {name for names in late.values() for name in names})
    status = stepwise.cli("status")
    stepwise.cli("unload", stepwise.folder / "inbox/bluetooth/wrong.csv")
    restated = {step: deliver(stepwise, names) for step, names in late.items()}
    meetings = reference.meetings(sightings, scans, PLACES, ZONE)
    return SimpleNamespace(
        full=full,
        stepwise=stepwise,
        files=files,
        status=status,
        restated=restated,
        meetings=meetings,
    )


def test_stepwise_equals_full(study):
    assert study.stepwise.marts() == study.full.marts()


def test_meetings_equal_the_reference(study):
    columns = ", ".join(reference.Meeting._fields)
    built = study.full.query(f"select {columns} from proximity.fct_meetings")
    assert sorted(built) == study.meetings
    assert len({each.location_strategy for each in study.meetings}) == 5
    assert any(each.is_continuation for each in study.meetings)


def test_relationships_and_pairs_equal_the_reference(study):
    expected = reference.relationships(study.meetings, LABELS)
    assert {row[1] for row in expected} == set(reference.TYPES)
    assert sorted(study.full.query("from proximity.fct_relationships")) == expected
    pairs = study.full.query("""
        select node_1, node_2, meeting_count, sighting_count, duration_seconds, days_met
        from proximity.fct_pairs
    """)
    assert sorted(pairs) == reference.pairs(study.meetings, LABELS)


def test_the_table_macro_takes_other_thresholds(study):
    types = reference.TYPES | {
        "f": ({"public"}, operator.gt, 3, operator.ge, 2),
        "fs": ({"public", "path"}, operator.lt, 2, operator.gt, 2),
    }
    rows = study.full.query(
        "from proximity.relationships(f_minutes := ?, fs_meetings := ?)", [3, 2]
    )
    assert sorted(rows) == reference.relationships(study.meetings, LABELS, types)
    assert sorted(rows) != reference.relationships(study.meetings, LABELS)


def test_late_files_restate_only_the_days_that_they_affect(study):
    next_day = timedelta(days=1)  # Its first meetings may go on from the day before.
    sightings, registry, scans = study.restated.values()
    assert sightings["fct_relationships"] == {VISIT_DATE, VISIT_DATE + next_day}
    assert registry["fct_meetings"] == {NODE_DATE, NODE_DATE + next_day}
    assert registry["fct_relationships"] == {VISIT_DATE, NODE_DATE, NODE_DATE + next_day}
    assert scans["fct_meetings"] == {DATES[0], DATES[3]}


def test_status_counts_readings_until_their_trace_arrives(study):
    name = f"wifi_scans/event_{DATES[3]}.csv"
    readings = study.files[name].count("\n") - 1
    assert f"has not arrived: {readings:,} lines, first in inbox/{name}" in study.status
    assert "has not arrived" not in study.stepwise.cli("status")


def test_the_snapshot_keeps_what_a_device_was_called(study):
    history = study.stepwise.query(
        "select node_id from proximity.snap_proximity_devices where imei = ? "
        "order by dbt_valid_from",
        [VISITOR],
    )
    # Before the registry listed it, it was a bystander's, and had no history.
    assert history == [("node5",)]

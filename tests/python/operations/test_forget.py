import json
import shutil

import pytest

from copresence import engine
from copresence.errors import ExitCode, UserError
from copresence.forget import erase
from pulls import session, text
from sites import SiteUnderTest

pytestmark = pytest.mark.xdist_group("forget")

COUNTS = "select file_key, lines_read, lines_loaded, lines_skipped from raw.files order by 1"
CLIENTS = "select username, mac_address from raw.wifi_clients order by all"


def files_holding(site, names):
    """A byte search of everything that copresence and dbt write."""
    owned = [*site.folder.glob("*.duckdb*")]
    for folder in (".copresence", "logs", "target"):
        owned += (site.folder / folder).rglob("*")
    contents = {path.name: path.read_bytes() for path in owned if path.is_file()}
    return {file for file, held in contents.items() if any(n.encode() in held for n in names)}


def cells_holding(site, names):
    """Compression can hide text from a byte search, so every row is searched as well."""
    found = set()
    for file in ("internal.duckdb", "warehouse.duckdb", "published.duckdb"):
        tables = "select schema_name || '.' || table_name from duckdb_tables()"
        queries = [
            f"select '{table}' from {table} as t where regexp_matches(t::varchar, $1)"
            for (table,) in site.query(tables, file=file)
        ]
        rows = site.query(" union ".join(queries), ["|".join(names)], file=file)
        found |= {table for (table,) in rows}
    return found


def test_a_person_in_every_feed_is_gone_down_to_the_bytes(demo, tmp_path, monkeypatch):
    site = SiteUnderTest(shutil.copytree(demo.folder, tmp_path / "site", symlinks=True))
    ((user, macs),) = site.query("""
        select username, list(distinct mac_address) from wifi.rpt_sessions
        group by 1 having count(distinct mac_address) = 2 order by 1 limit 1
    """)
    shared = (site.folder / "seeds/shared_accounts.csv").read_text().split()[1]
    imei = site.value("select min(imei_2) from proximity.fct_meetings where imei_2 like '0044%'")
    ((participant, address),) = site.query("""
        select addresses.participant_id, hashed_mac from phones.dim_phone_addresses as addresses
        semi join phones.fct_bluetooth using (hashed_mac) order by all limit 1
    """)
    names = [user, *macs, shared, imei, participant, address]
    site.write("logs/dbt.log.1", f"a failed test once showed {user}")
    site.write("target/compiled/old.sql", f"select '{imei}'")
    site.write("compacting-warehouse.duckdb", f"left by a crash: {participant}")
    seeds = {path: path.read_bytes() for path in (site.folder / "seeds").iterdir()}
    others = "select * from wifi.rpt_sessions where username not in ? order by all"
    others_sessions = site.query(others, [[user, shared]])
    other_phones = "select count(*) from phones.fct_gps where participant_id <> ?"
    other_fixes = site.value(other_phones, [participant])
    assert files_holding(site, names) >= {"internal.duckdb", "warehouse.duckdb", "published.duckdb"}
    assert "proximity.snap_proximity_devices" in cells_holding(site, [imei])

    def fail(*_, **__):
        raise UserError("The build broke.", ExitCode.BUILD_FAILED)

    # An erasure that is cut short after the raw rows is finished by the next run.
    person = [f"--user={user.upper()}", f"--user={shared}", f"--device={imei}"]
    person.append(f"--participant={participant}")
    with monkeypatch.context() as patch:
        patch.setattr(engine, "run_dbt", fail)
        assert "still hold them" in site.cli("forget", *person, exit_code=3)
    assert "has not finished" in site.cli("publish", exit_code=2)
    assert json.loads(site.cli("status", "--json"))["health"]["exit_code"] == 3
    site.cli("run")

    assert files_holding(site, names) == set()
    assert cells_holding(site, names) == set()
    assert site.query(others, [[user, shared]]) == others_sessions
    assert site.value(other_phones, [participant]) == other_fixes > 0
    assert seeds == {path: path.read_bytes() for path in seeds}
    assert "is up to date" in site.cli("run")

    listed = site.cli("forget", "--dry-run", *person).split()
    assert {"seeds/participants.csv", "seeds/phone_addresses.csv"} < set(listed)
    assert "seeds/shared_accounts.csv" in listed
    assert {name.split("/")[1] for name in listed if name.startswith("inbox/")} == {
        *("wifi", "bluetooth", "wifi_scans", "phones")
    }

    # Read again from the start, the files give the same counts, and the person never reaches disk.
    counts = site.raw(COUNTS.replace("order", "where layout <> 'event' order"))
    for (key,) in site.raw("select file_key from raw.files where feed in ('wifi', 'bluetooth')"):
        site.cli("unload", key)
    for path in (site.folder / "inbox").glob("*/"):
        site.cli("load", path)
    assert site.raw(COUNTS.replace("order", "where layout <> 'event' order")) == counts
    assert files_holding(site, names) == set()


@pytest.fixture
def site(new_site, monkeypatch):
    """`forget` without its rebuild, for the rules that raw tables show."""
    monkeypatch.setattr(erase, "build_and_publish", lambda site: None)
    return new_site()


def sessions(*clients):
    return text(
        line for client in clients for line in session(*client, "A-1-a", "03 10:00", "03 10:10")
    )


def test_a_user_takes_their_own_devices_but_not_one_that_another_uses(site):
    own, lent = "aa:bb:cc:00:00:01", "aa:bb:cc:00:00:02"
    clients = [("Ann ", own), ("", own), ("ann", lent), ("bob", lent), ("anne", "03")]
    site.write("inbox/wifi/a.tsv", sessions(*clients))
    site.write("inbox/wifi/b.tsv", sessions(("anne", "03"), ("joann", "04")))
    site.write("inbox/wifi/refused.txt", "a note on AABB.CC00.0001\n")
    site.cli("load", exit_code=1)
    before = site.raw(CLIENTS)
    assert "would delete 6 loaded lines" in site.cli("forget", "--user=ann", "--dry-run")
    assert site.raw(CLIENTS) == before
    assert site.raw("from raw.forgotten") == []

    output = site.cli("forget", "--user=ann")
    assert [word for word in output.split() if word.startswith("inbox/")] == [
        *("inbox/wifi/a.tsv", "inbox/wifi/refused.txt")
    ]
    site.write("inbox/wifi/c.tsv", sessions(("ANN", "05"), ("", "AA-BB-CC-00-00-01"), ("cy", "06")))
    assert "loaded 2 lines" in site.cli("load", exit_code=1)
    assert site.raw(CLIENTS) == [("anne", "03"), ("bob", lent), ("cy", "06"), ("joann", "04")]
    assert site.raw(
        "select count(*) from raw.files where lines_read <> lines_loaded + lines_skipped"
    ) == [(0,)]


def test_identifiers_of_different_kinds_are_different_people(site):
    site.write("inbox/wifi/a.tsv", sessions(("17", "aa"), ("bob", "17")))
    site.cli("load")
    site.cli("forget", "--device=17")
    assert site.raw(CLIENTS) == [("17", "aa")]


def test_a_name_in_a_path_is_not_recorded(site):
    site.write("inbox/wifi/ann.lee_march.tsv", sessions(("ann.lee", "aa"), ("bob", "bb")))
    gps = "timestamp,latitude,longitude,altitude,accuracy\n1741000000000,1,2,3,4"
    site.write("inbox/phones/x7k2m9qa/gps/1741000000000.csv", gps)
    site.write("inbox/phones/x7k2m9qa/no_such_stream/1741000000000.csv", gps)
    site.cli("load", exit_code=1)
    site.cli("forget", "--user=ann.lee", "--participant=x7k2m9qa")
    site.write("inbox/phones/x7k2m9qa_gps_1741000000001.csv", gps)
    assert "No new files" in site.cli("load")
    assert site.raw("select path from raw.files union select path from raw.paths") == [
        ("inbox/wifi/(forgotten)_march.tsv",)
    ]


def test_quotes_in_an_identifier_stay_text_and_nobody_is_an_error(site):
    site.write("inbox/wifi/a.tsv", sessions(("o'neil {{ 1 }}%", "aa"), ("bob", "bb")))
    site.cli("load")
    assert "check the spelling" in site.cli("forget", "--user=%")
    site.cli("forget", "--user=o'neil {{ 1 }}%")
    assert site.raw(CLIENTS) == [("bob", "bb")]
    assert "Name the person" in site.cli("forget", "--user= ", exit_code=2)


def test_a_label_goes_only_if_it_is_theirs_alone(site):
    registry = "node,imei\nown,01\nshared,01\nshared,02\nNULL,01\n"
    events = "rcvrimei,sndrimei,sndrnode,time,month,date\n" + "".join(
        f"03,{imei},{node},10.00:00,3,3\n"
        for imei, node in [("", "own"), ("", "shared"), ("02", "NULL")]
    )
    site.write("inbox/bluetooth/device_1.csv", registry)
    site.write("inbox/bluetooth/event_3.csv", events)
    site.cli("load")
    site.cli("forget", "--device=01")
    assert site.raw("select node, imei from raw.bluetooth_registry") == [("shared", "02")]
    assert site.raw("select sndrnode from raw.bluetooth_events order by 1") == [
        ("NULL",),
        ("shared",),
    ]

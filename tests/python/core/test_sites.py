"""Making a site, settings, seeds, and publishing."""

import stat
import subprocess
import sys

import duckdb
import pytest

from copresence.publish import publish
from copresence.simulate import Campus, seeds
from copresence.site import Site
from pulls import session, text
from sites import CHECKOUT, UV, copresence, needs_uv

ANN = text(session("ann", "aa", "cupboard", "03 10:00", "03 11:00"))
BOB = text(session("bob", "bb", "LIB-01-a", "04 10:00", "04 11:00"))


def test_a_site_is_closed_to_other_users_and_is_not_overwritten(new_site):
    site = new_site()
    assert stat.S_IMODE(site.folder.stat().st_mode) == 0o700
    assert "already a site" in copresence("init", site.folder, exit_code=2)


def test_a_new_site_describes_nothing_and_has_the_default_rules(new_site):
    folder = new_site().folder / "seeds"
    assert (folder / "protocol.csv").read_text() == "name,frequency\n"
    assert "path,2,path" in (folder / "access_point_patterns.csv").read_text()


def test_the_checkouts_seeds_are_the_example_campus(tmp_path):
    seeds.write(Campus(), tmp_path)
    written = {path.name: path.read_bytes() for path in (tmp_path / "seeds").iterdir()}
    assert written == {name: (CHECKOUT / "seeds" / name).read_bytes() for name in written}


def test_a_misspelt_or_missing_setting_is_named(new_site, tmp_path):
    output = copresence("init", tmp_path / "s", "--set", "timezone=UTC", exit_code=2)
    assert "Did you mean site_timezone" in output
    site = new_site()
    settings = (site.folder / "dbt_project.yml").read_text()
    site.write("dbt_project.yml", settings.replace("site_timezone", "site_time_zone"))
    assert "Did you mean site_timezone" in site.cli("run", exit_code=2)
    site.write("dbt_project.yml", settings.replace("site_name: test", ""))
    assert "site_name is missing" in site.cli("run", exit_code=2)
    assert "not a site" in copresence("status", "--site", tmp_path, exit_code=2)


def test_a_wrong_time_zone_stops_the_run_before_anything_is_built(new_site):
    site = new_site()
    settings = (site.folder / "dbt_project.yml").read_text()
    site.write(
        "dbt_project.yml", settings.replace("site_timezone: UTC", "site_timezone: Mars/Base")
    )
    assert 'site_timezone is "Mars/Base", but it must be an IANA' in site.cli("run", exit_code=2)
    assert not (site.folder / "warehouse.duckdb").exists()


def test_a_duplicate_seed_key_stops_the_run_before_anything_is_built(new_site):
    site = new_site(built=True)
    (site.folder / "warehouse.duckdb").unlink()
    site.write("seeds/ssid.csv", "name\ncampus\nguest\ncampus \n")
    output = site.cli("run", exit_code=2)
    assert 'seeds/ssid.csv cannot be used: row 4 repeats the key "campus" of row 2' in output
    marts = "select * from duckdb_tables() where schema_name <> 'state'"
    assert site.query(marts, file="warehouse.duckdb") == []


def test_untidy_seeds_resolve_access_points_and_history_is_kept(new_site):
    site = new_site(built=True)
    site.write("inbox/wifi/a.tsv", ANN + BOB)
    site.cli("run")
    assert "1 of 2 resolved (50.0%)" in site.cli("status")
    header, row = site.cli("export", "unresolved").splitlines()
    assert row == "cupboard" + "," * 12

    filled_in = f"{header}\r\n{row.replace(',,,,', ',,,lib,007', 1)}\r\n".replace(",", ";")
    site.write("seeds/ap.csv", "\ufeff" + filled_in)
    site.write("seeds/protocol.csv", 'Our radios\n\n Frequency ;NAME\r\n2,4;ac\n;\n5;"null"\n')
    site.write("seeds/day.csv", "Public Holiday,Day\nYes,3 Mar 2025\nno,2025/03/04\n")
    site.write("seeds/ssid.csv", "```csv\nname\nguest\n```\n")
    site.write(
        "seeds/building.geojson",
        '{"features": [{"properties": {"key": "Lib", "description": "Bibliothèque"}}]}',
    )
    site.cli("run")
    assert site.query("""
        select access_point, building_key, building_name, floor, frequency_ghz, public_holiday
        from wifi.rpt_sessions order by username
    """) == [
        ("cupboard", "Lib", "Bibliothèque", "007", 2.4, True),
        ("LIB-01-a", "Lib", "Bibliothèque", "01", 2.4, False),
    ]
    assert site.value("select name from wifi.dim_protocols where not is_seen") == "null"
    assert site.value("select name from wifi.dim_ssids where not is_seen") == "guest"
    assert site.query("select distinct building_key from wifi.fct_building_visits") == [("Lib",)]
    assert site.query("""
        select building_key, dbt_valid_to is null from wifi.snap_access_points
        where name = 'cupboard' order by dbt_valid_from
    """) == [(None, False), ("Lib", True)]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("day.csv", "day\n03/04/2025\n", 'has day "03/04/2025", which is not a date'),
        ("shared_accounts.csv", "username\n3.56E+14\n", "which a spreadsheet has rounded"),
        ("protocol.csv", "name,frequency\nac,2,4\n", "more cells than the header"),
        ("ap.csv", "name,bulding\na,b\n", "unknown column bulding"),
        ("ssid.csv", "name\ncafé\n".encode("cp1252"), "save it as UTF-8"),
        ("building.geojson", '{"features": [{}]}', "a feature has no `key`"),
    ],
)
def test_a_seed_that_cannot_be_read_for_certain_is_refused(new_site, name, content, cause):
    site = new_site(built=True)
    site.write(f"seeds/{name}", content)
    output = site.cli("run", exit_code=2)
    assert f"seeds/{name} cannot be used" in output
    assert cause in output


def test_a_first_publication_is_private_whatever_the_mode_of_the_warehouse(new_site):
    site = new_site(built=True)
    published = site.folder / "published.duckdb"
    published.unlink()
    (site.folder / "warehouse.duckdb").chmod(0o644)
    publish(Site(site.folder), compact_first=False)
    assert stat.S_IMODE(published.stat().st_mode) == 0o600


def test_a_reader_does_not_stop_a_run_and_nothing_new_starts_no_dbt(new_site, monkeypatch):
    site = new_site(built=True)
    published = site.folder / "published.duckdb"
    published.chmod(0o640)
    site.write("inbox/wifi/a.tsv", ANN)
    with duckdb.connect(published, read_only=True) as reader:
        command = [sys.executable, "-m", "copresence", "run", "--site", site.folder]
        subprocess.run(command, check=True, capture_output=True)
        assert reader.sql("select count(*) from wifi.fct_sessions").fetchall() == [(0,)]
    assert site.value("select count(*) from wifi.fct_sessions") == 1
    log = (site.folder / "logs/dbt.log").read_text().rsplit("Running with dbt", 1)[1]
    assert "snap_access_points" in log
    assert "people_are_in_one_place_at_a_time" in log
    assert "fct_meetings" not in log
    assert stat.S_IMODE(published.stat().st_mode) == 0o640
    monkeypatch.delattr(subprocess, "Popen")
    assert "is up to date" in site.cli("run")


def test_a_failed_test_publishes_nothing_and_shows_the_rows(new_site):
    site = new_site(built=True)
    before = (site.folder / "published.duckdb").read_bytes()
    site.write("inbox/wifi/a.tsv", ANN)
    site.cli("load")
    with duckdb.connect(site.folder / "internal.duckdb") as raw:
        raw.execute("update raw.files set lines_read = 99")
    output = site.cli("run", exit_code=3)
    assert "broken_rule=lines_reconcile" in output
    assert "path=inbox/wifi/a.tsv" in output
    assert (site.folder / "published.duckdb").read_bytes() == before
    assert "Run `copresence run`" in site.cli("status")


def test_a_run_undoes_what_a_plain_dbt_command_built_with_other_vars(new_site):
    site = new_site(built=True)
    site.dbt("run", "--select", "stg_wifi__packs", "--vars", "{site_timezone: Asia/Tokyo}")
    site.write("inbox/wifi/a.tsv", text(session("ann", "aa", "x", "03 20:00", "03 21:00")))
    site.cli("run")
    assert site.value("select day(local_date) from wifi.fct_sessions") == 3


def test_a_busy_site_says_who_holds_it(new_site):
    site = new_site(built=True)
    with Site(site.folder).lock():
        assert "process" in site.cli("load", exit_code=4)
        assert "as last published" in site.cli("status")


def test_a_newer_format_is_refused(new_site):
    site = new_site()
    site.cli("load")
    with duckdb.connect(site.folder / "internal.duckdb") as raw:
        raw.execute("update raw.storage set format_version = 99")
    assert "format version 99" in site.cli("run", exit_code=2)
    assert "format version 99" in site.dbt("build", exit_code=2)


def test_the_demo_refuses_a_site_with_other_data(new_site):
    site = new_site()
    path = site.write("inbox/wifi/a.tsv", ANN)
    assert "holds other data" in copresence("demo", site.folder, exit_code=2)
    site.cli("load")
    path.unlink()
    assert "holds other data" in copresence("demo", site.folder, exit_code=2)


@pytest.mark.xdist_group("demo")
def test_the_demo_says_that_it_is_simulated_and_publishes_no_raw_data(demo):
    assert "simulated" in (demo.folder / ".copresence/demo-output").read_text().splitlines()[-1]
    assert demo.value("select is_simulated from audit.publication")
    schemas = {name for (name,) in demo.query("select schema_name from duckdb_tables()")}
    assert {"audit", "wifi"} <= schemas <= {"audit", "wifi", "proximity", "phones", "usage"}


@needs_uv
@pytest.mark.xdist_group("demo")
def test_a_duckdb_1_1_client_reads_every_published_table(demo, tmp_path):
    install = [UV, "pip", "install", "-q", "--python", sys.executable, "--target", tmp_path]
    subprocess.run([*install, "duckdb==1.1.3"], check=True)
    script = """
import duckdb, sys
connection = duckdb.connect(sys.argv[1], read_only=True)
tables = connection.sql("select table_schema, table_name from information_schema.tables")
for schema, name in tables.fetchall():
    connection.sql(f"select max(columns(*)) from {schema}.{name}").fetchall()
print(duckdb.__version__, *connection.sql("select count(*) from wifi.rpt_sessions").fetchone())
"""
    command = [sys.executable, "-c", script, demo.folder / "published.duckdb"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    sessions = demo.value("select count(*) from wifi.fct_sessions")
    assert result.stdout.split() == ["1.1.3", str(sessions)], result.stderr

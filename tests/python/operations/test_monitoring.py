"""status --json, exit codes, freshness, the format version and backups."""

import json
import shutil

import duckdb
import pytest

from copresence import engine
from copresence.errors import ExitCode, UserError
from copresence.site import Site
from pulls import session, text
from sites import SiteUnderTest

ANN = text(session("ann", "aa", "LIB-1-a", "03 10:00", "03 11:00"))
USERS = "select username from wifi.rpt_sessions order by 1"


def status(site, exit_code):
    return json.loads(site.cli("status", "--json", "--check", exit_code=exit_code))


def change(site, statement):
    with duckdb.connect(site.folder / "internal.duckdb") as raw:
        raw.execute(statement)


def test_status_is_json_with_every_section(demo):
    report = json.loads(demo.cli("status", "--json"))
    assert list(report) == ["site", "files", "wifi", "proximity", "phones", "usage", "health"]
    assert report["wifi"]["sessions"] == demo.value("select count(*) from wifi.fct_sessions")
    assert report["wifi"]["first_day"] == "2025-03-03"
    assert report["site"]["published_at"].endswith("Z")
    assert report["site"]["is_simulated"]


def test_a_monitor_is_told_the_gravest_problem(new_site, monkeypatch):
    assert status(new_site(), ExitCode.STALE)["health"]["warnings"] == ["Nothing is published."]
    site = new_site(built=True)
    site.write("inbox/wifi/a.tsv", ANN)
    assert status(site, ExitCode.OK)["files"]["waiting"] == {"wifi": 1}
    site.write("inbox/wifi/b.tsv", "not a log\n")
    site.cli("load", exit_code=1)
    assert list(status(site, ExitCode.FILES_REFUSED)["files"]["refused"]) == ["inbox/wifi/b.tsv"]

    # A refused file is no sign of life.
    change(site, "update raw.files set loaded_at = loaded_at - interval 25 hour where file_id = 1")
    assert status(site, ExitCode.STALE)["health"]["freshness"]["wifi"]["is_stale"]

    def fail(*_, **__):
        raise UserError("A test failed, such as:\nusername=ann", ExitCode.BUILD_FAILED)

    monkeypatch.setattr(engine, "run_dbt", fail)
    site.cli("run", exit_code=3)
    assert status(site, ExitCode.BUILD_FAILED)["health"]["last_run"]["error"].endswith("such as:")
    with Site(site.folder).lock():
        assert status(site, ExitCode.BUILD_FAILED)["site"]["is_busy"]


def test_dbt_source_freshness_agrees_with_status(new_site):
    site = new_site(built=True)
    site.write("inbox/wifi/a.tsv", ANN)
    site.write("inbox/bluetooth/a.csv", "timestamp,receiver,sender\n1741000000,a,b\n")
    site.cli("load")
    for feed, hours in (("wifi", 25), ("bluetooth", 23)):
        earlier = f"loaded_at - interval {hours} hour"
        change(site, f"update raw.files set loaded_at = {earlier} where feed = '{feed}'")
    site.dbt("source", "freshness", exit_code=1)
    results = json.loads((site.folder / "target/sources.json").read_text())["results"]
    assert {(result["unique_id"].split(".")[2], result["status"]) for result in results} == {
        ("wifi", "error"),
        *((feed, "pass") for feed in ("bluetooth", "wifi_scans", "phones", "web", "nmon")),
        ("indicators", "pass"),
    }
    freshness = status(site, ExitCode.STALE)["health"]["freshness"]
    assert [feed for feed in freshness if freshness[feed]["is_stale"]] == ["wifi"]


@pytest.mark.parametrize("limits", [24, {"wlan": 2}, {"wifi": 0.5}])
def test_a_wrong_freshness_limit_is_named(new_site, limits):
    site = new_site()
    project = site.folder / "dbt_project.yml"
    before, _, after = project.read_text().partition("stale_after_hours:")
    project.write_text(f"{before}stale_after_hours: {limits}\n{after.partition('}')[2]}")
    assert "such as {wifi: 2" in site.cli("status", exit_code=2)


def test_a_newer_format_is_refused_before_anything_is_written(new_site, tmp_path):
    site = new_site()
    site.cli("load")
    change(site, "update raw.storage set format_version = 2; drop table raw.wifi_pulls")
    before = (site.folder / "internal.duckdb").read_bytes()
    for command in (["run"], ["status"], ["forget", "--user=a"], ["backup", tmp_path / "copy"]):
        assert "Upgrade copresence" in site.cli(*command, exit_code=2)
    assert (site.folder / "internal.duckdb").read_bytes() == before


def test_a_backup_restores_a_lost_site_with_what_no_file_holds(new_site, tmp_path):
    site = new_site(built=True)
    site.write("inbox/wifi/a.tsv", ANN)
    site.cli("run")
    history = site.query("from wifi.snap_access_points")
    secret = site.raw("from raw.site_secret")
    assert "inside the site" in site.cli("backup", site.folder / "copy", exit_code=2)
    site.cli("backup", tmp_path / "backup")
    assert "holds other files" in site.cli("backup", tmp_path / "backup", exit_code=2)
    shutil.rmtree(site.folder)

    restored = SiteUnderTest(shutil.copytree(tmp_path / "backup", tmp_path / "restored"))
    assert "is up to date" in restored.cli("run")
    restored.write("inbox/wifi/b.tsv", ANN.replace("ann", "bob"))
    restored.cli("run")
    assert restored.query(USERS) == [("ann",), ("bob",)]
    assert restored.query("from wifi.snap_access_points") == history != []
    assert restored.raw("from raw.site_secret") == secret

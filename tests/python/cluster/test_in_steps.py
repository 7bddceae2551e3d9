"""The long form: a coordinator and two workers follow one site through its life, in this order."""

import os
import signal
import subprocess
import sys
import time

import duckdb
import pytest

from pulls import session, text
from trino_twins import Twins
from usage_logs import caddy

pytestmark = pytest.mark.trino


def is_late(name):
    """The middle day of the daily files, and some uploads of every day."""
    if "/phones/" in name:
        return sum(name.encode()) % 3 == 0
    return any(day in name for day in ("2025_03_08", "2025-03-08", "250308"))


@pytest.fixture(scope="module")
def twins(start_cluster, tmp_path_factory):
    folder = tmp_path_factory.mktemp("twins")
    return Twins(folder, start_cluster(workers=2), "campus", folder / "storage", held_back=is_late)


def data_files(twins, table):
    return {path for (path,) in twins.cluster.query(f'select file_path from campus.{table}$files"')}


def test_the_site_moves(twins):
    assert twins.cluster.query("select count(*) from system.runtime.nodes") == [(3,)]
    twins.run_and_compare("--target", "trino")


def test_late_files_of_every_feed_and_of_a_purged_year(twins):
    twins.release_files()
    for site in twins.both:
        site.write("inbox/web/older.json", caddy("2022-06-01 10:00"))
    twins.run_and_compare()
    assert (
        twins.trino.value("""
        select value from usage.fct_kpis
        where kpi = 'total_requests' and site = 'a'
            and horizon = 'year' and period_label = '2022'
    """)
        == 3
    )


def test_a_new_day_leaves_the_other_days_files_alone(twins):
    before = data_files(twins, 'wifi."fct_sessions')
    for site in twins.both:
        site.write(
            "inbox/wifi/new.tsv",
            text(session("zoe.b", "zz", "LIB-1-a", "14 15:00", "14 16:00")),
        )
    twins.run_and_compare()
    after = data_files(twins, 'wifi."fct_sessions')
    assert before < after
    assert all("local_date=2025-03-14" in path for path in after - before)


def kill_while_replacing(twins, model):
    """Once the model's rows have changed, and before its state says so."""
    name = model.split(".")[1]
    rows = f"select count(*) from campus.{model}"
    marks = f"select count(*) from campus.state.{name} where fingerprint = 'unfinished'"
    before = twins.cluster.query(rows)
    command = [sys.executable, "-m", "copresence", "run", "--site", twins.trino.folder]
    with subprocess.Popen(command, start_new_session=True, stdout=subprocess.DEVNULL) as run:
        while twins.cluster.query(marks) == [(0,)] or twins.cluster.query(rows) == before:
            assert run.poll() is None
            time.sleep(0.05)
        os.killpg(run.pid, signal.SIGKILL)
    assert twins.cluster.query(marks) != [(0,)]


def test_killed_runs_are_repaired_even_when_their_file_is_withdrawn(twins):
    published = twins.trino.query("from wifi.fct_stays order by all")
    late = text(session("yan", "yy", "LIB-1-a", "07 15:00", "07 16:00"))
    twins.trino.write("inbox/wifi/late.tsv", late)
    for model in ("wifi.fct_sessions", "wifi.fct_stays"):
        kill_while_replacing(twins, model)
        assert twins.trino.query("from wifi.fct_stays order by all") == published
    assert "interrupted" in twins.trino.cli("status", "--check", exit_code=3)

    # The inputs are now as they were, so only the marks tell that the tables are not.
    twins.duckdb.write("inbox/wifi/late.tsv", late)
    twins.duckdb.cli("load")
    for site in twins.both:
        site.cli("unload", "inbox/wifi/late.tsv")
    twins.run_and_compare()


def test_plain_dbt_passes_the_unit_tests(twins):
    options = ("--target", "trino", "--target-path", "target/trino")
    assert "ERROR=0" in twins.trino.dbt("test", "--select", "test_type:unit", *options)


def test_a_changed_seed_and_a_forgotten_person_reach_every_file(twins):
    def holding():
        folders = (twins.cluster.folder / "metastore", twins.trino.folder.parent / "storage")
        files = [path for folder in folders for path in folder.rglob("*") if path.is_file()]
        query = "select count(*) from read_parquet(?) as row where row::varchar like '%zoe.b%'"
        return [
            path
            for path in files
            if path.suffix == ".parquet" and duckdb.execute(query, [str(path)]).fetchall() != [(0,)]
        ]

    assert holding()
    for site in twins.both:
        twins.change_seed(site, "802.1X,faculty", "802.1X,staff")
        site.cli("forget", "--user", "zoe.b")
    twins.compare()
    assert twins.trino.value("select count(*) from wifi.snap_ssids where name = 'Staff'") == 3
    assert holding() == []


def test_the_site_moves_back(twins):
    history = twins.trino.query("from wifi.snap_ssids order by all")
    twins.trino.cli("run", "--target", "duckdb")
    assert twins.trino.marts() == twins.duckdb.marts()
    assert twins.trino.query("from wifi.snap_ssids order by all") == history

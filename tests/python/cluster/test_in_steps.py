"""The long form: a coordinator and two workers follow one site through its life, in this order."""

import os
import signal
import subprocess
import sys
import time
from hashlib import md5

import duckdb
import pytest

from pulls import session, text
from sites import SiteUnderTest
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
    stays = [session(user, user, "LIB-1-a", "14 15:00", "14 16:00") for user in ("zoe.b", "zed.c")]
    for site in twins.both:
        site.write("inbox/wifi/new.tsv", "".join(map(text, stays)))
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


def test_plain_dbt_passes_the_unit_tests_and_refuses_an_edited_seed(twins):
    options = ("--target", "trino", "--target-path", "target/trino")
    assert "ERROR=0" in twins.trino.dbt("test", "--select", "test_type:unit", *options)
    twins.change_seed(twins.trino, "802.1X,faculty", "802.1X,edited")
    output = twins.trino.dbt("seed", *options, exit_code=1)
    twins.change_seed(twins.trino, "802.1X,edited", "802.1X,faculty")
    assert "ssid.csv has changed since it was landed" in output
    assert "ERROR=1 " in output


def test_a_backup_asks_where_to_go_on_and_comes_back_to_duckdb_whole(twins, tmp_path):
    twins.trino.cli("backup", tmp_path / "backup")
    restored = SiteUnderTest(tmp_path / "backup")
    assert "last built on Trino" in restored.cli("run", exit_code=2)
    restored.cli("run", "--target", "duckdb")
    assert restored.marts() == twins.duckdb.marts()
    assert restored.query("from classes_ever order by all") == [("faculty",), ("staff",)]
    history = "from wifi.snap_ssids order by all"
    assert restored.query(history) == twins.trino.query(history)


def files_naming(twins, user):
    folders = (twins.cluster.folder / "metastore", twins.trino.folder.parent / "storage")
    query = "select count(*) from read_parquet(?) as row where contains(row::varchar, ?)"
    # Stays and contacts know a person only by this key.
    key = int.from_bytes(md5(user.encode()).digest()[8:], "little") >> 1
    with duckdb.connect() as connection:
        return [
            path
            for folder in folders
            for path in folder.rglob("*.parquet")
            for text in (user, str(key))
            if connection.execute(query, [str(path), text]).fetchall() != [(0,)]
        ]


@pytest.mark.parametrize(("user", "target"), [("zoe.b", "trino"), ("zed.c", "duckdb")])
def test_someone_forgotten_on_either_engine_is_in_no_file_of_the_cluster(twins, user, target):
    assert files_naming(twins, user)
    if target == "duckdb":
        twins.trino.cli("run", "--target", "duckdb")
    for site in twins.both:
        site.cli("forget", "--user", user)
    twins.run_and_compare("--target", "trino")
    assert files_naming(twins, user) == []

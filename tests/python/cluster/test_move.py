"""The short form: one node takes over a site that DuckDB has built."""

import json

import pytest
import requests

from copresence.cluster.connection import open_cluster
from copresence.cluster.upkeep import wait_for_other_writers
from copresence.site import Site
from trino_expressions import CASES, render
from trino_twins import Twins

pytestmark = [pytest.mark.trino, pytest.mark.trino_short]


@pytest.fixture(scope="module")
def cluster(start_cluster):
    return start_cluster(workers=0)


@pytest.fixture(scope="module")
def twins(cluster, tmp_path_factory):
    folder = tmp_path_factory.mktemp("twins")
    twins = Twins(folder, cluster, "campus", folder / "shared storage")
    twins.trino.cli("run", "--target", "trino")
    return twins


def test_expressions_keep_their_meaning(cluster):
    found = {case: cluster.query(f"select {render(case, 'trino')}")[0][0] for case in CASES}
    assert found == CASES


def test_every_mart_is_the_same(twins):
    twins.compare()


def test_purged_years_and_snapshots_move_with_the_site(twins):
    assert twins.trino.raw(
        "select count(*) from raw.web_requests where logged_at < '2024-01-01'"
    ) == [(0,)]
    assert twins.cluster.query("""
        select period_label, value from campus.usage.fct_kpis
        where kpi = 'total_requests' and horizon = 'year' and site = 'a' and period_label < '2025'
        order by 1
    """) == [("2022", 2), ("2023", 2)]
    history = "select * from {}wifi.snap_ssids where name = 'Staff' order by dbt_valid_from"
    assert len(twins.duckdb.query(history.format(""))) == 2
    assert twins.cluster.query(history.format("campus.")) == twins.duckdb.query(history.format(""))


def test_tables_are_partitioned_by_day(twins):
    for table in ("wifi.fct_sessions", "phones.fct_gps"):
        schema, name = table.split(".")
        assert len(twins.cluster.query(f'select 1 from campus.{schema}."{name}$partitions"')) in (
            3,
            4,
        )


def test_trace_export_and_status_give_what_they_give_on_duckdb(twins, tmp_path):
    user = twins.duckdb.value("""
        select username from wifi.fct_contacts
        inner join wifi.dim_people on person_key = person_key_1
        where not is_device group by 1 order by count(*) desc, 1 limit 1
    """)

    def answers(site, out):
        site.cli("export", "phones", "--out", out / "phones")
        site.cli("export", "tables", "--aggregates", "--format", "csv", "--out", out / "tables")
        (out / "tables/audit.publication.csv").unlink()
        status = json.loads(site.cli("status", "--json"))
        return (
            site.cli("trace", user, "--from", "2025-03-07", "--to", "2025-03-09", "--depth", 2),
            site.cli("export", "graph"),
            site.query("from proximity.relationships(f_minutes := 1) order by all"),
            {path.relative_to(out): path.read_bytes() for path in out.rglob("*.csv")},
            [status[name] for name in ("wifi", "proximity", "phones", "usage", "files")],
        )

    expected = answers(twins.duckdb, tmp_path / "duckdb")
    assert all(expected)
    assert answers(twins.trino, tmp_path / "trino") == expected
    assert "from Trino" in twins.trino.cli("status")


def test_the_site_stays_on_the_cluster_and_an_idle_run_builds_nothing(twins):
    assert "up to date" in twins.trino.cli("run")


def test_another_site_cannot_take_the_catalog(twins, new_site, tmp_path):
    output = new_site(trino_storage=str(tmp_path)).cli("run", "--target", "trino", exit_code=2)
    assert "campus_raw holds tables that this site did not make" in output


def test_a_statement_whose_client_has_died_is_cancelled(twins):
    statement = 'create table "campus".state.orphan as select 1 as one'
    url, user = (
        f"http://127.0.0.1:{twins.cluster.port}/v1/statement",
        {"X-Trino-User": "copresence"},
    )
    reply = requests.post(url, statement, headers=user).json()
    while "/executing/" not in reply["nextUri"]:
        reply = requests.get(reply["nextUri"], headers=user).json()
    with open_cluster(Site(twins.trino.folder)) as cluster:
        wait_for_other_writers(cluster)
    assert twins.cluster.query(
        f"select error_code from system.runtime.queries where query_id = '{reply['id']}'"
    ) == [("ADMINISTRATIVELY_KILLED",)]

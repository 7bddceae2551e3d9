"""A study with event_3 only: no year at first, no scans on its dates and no registry."""

import re
from types import SimpleNamespace

import duckdb
import networkx as nx
import pytest

pytestmark = pytest.mark.xdist_group("proximity_without_scans")

A, B, C, D = [f"35693803564380{digit}" for digit in range(4)]
REUSED_ID = "".join(
    f"{n},{A},2011-01-0{day} 09:00\n" for n, day in ((1, 1), (1, 2), (2, 1), (2, 1))
)


def event_3(*lines):
    return "rcvrimei,sndrimei,time,month,date,rssi\n" + "".join(f"{line}\n" for line in lines)


@pytest.fixture(scope="module")
def study(new_site):
    site = new_site(built=True)
    weak = [
        f"{A},{D},{hour}.{minute}:00.000,03,01,-80"
        for hour in range(9)
        for minute in range(0, 60, 4)
    ]
    site.write(
        "inbox/bluetooth/event_3.csv",
        event_3(
            f"{A},{B},23.58:00.000,03,01,-50",
            f"{B},{A},0.01:00.000,03,02,-50",
            f"{B},{C},9.00:00.000,03,02,-50",
            f"{C},{D}.0,9.00:00.000,03,02,-50",
            f"{B},\\N,9.00:00.000,03,02,\\N",
            f"NULL,{C},9.00:00.000,03,02,-50",
            f"{B},{C},9.00:00.000,02,29,-50",
            *weak,
        ),
    )
    site.write("inbox/wifi_scans/trace.csv", f"id,imei,timestamp\n{REUSED_ID}")
    site.write("inbox/wifi_scans/event.csv", "trace,ap,ssi\n1,7,40\n2,7,40\n")
    refusal = site.cli("run", exit_code=3)

    project = site.folder / "dbt_project.yml"
    project.write_text(re.sub("bluetooth_year:.*", "bluetooth_year: 2011", project.read_text()))
    site.write(
        "seeds/participants.csv",
        f"IMEI,Label,Year group,degree\n{A},Room 1\u00a0left,=7,BSc\n{B},,08,\n{C},Room_1_left,,\n",
    )
    summary = site.cli("run")
    labels = dict(site.query("select imei, node_id from proximity.dim_proximity_devices"))
    return SimpleNamespace(site=site, refusal=refusal, summary=summary, labels=labels)


def test_event_3_waits_for_its_year(study):
    assert "inbox/bluetooth/event_3.csv is an export of event_3" in study.refusal
    assert "Set bluetooth_year" in study.refusal
    assert "3 meetings, 3 pairs and 4 nodes, 2011-03-01 to 2011-03-02" in study.summary


def test_the_summary_warns_of_what_loses_sightings(study):
    assert "min_rssi_dbm (-60) drops 97.1% of the sightings" in study.summary
    assert "under twice the usual scan interval (240 s)" in study.summary
    assert "which bluetooth_year does not have: 1 line" in study.summary
    assert "several scans with one trace id: 1 line" in study.summary


def test_status_says_why_there_are_no_relationships(study):
    status = study.site.cli("status")
    assert "fct_relationships is empty: no Wi-Fi scans" in status
    assert "141 = 4 kept + 135 too weak + 2 with no sender" in status


def test_the_measures_of_a_chain_of_four(study):
    rows = study.site.query("""
        select degree, betweenness, component from proximity.fct_nodes
        inner join proximity.dim_proximity_devices using (node_id) order by imei
    """)
    inner = (2, pytest.approx(2 / 3), 1)
    assert rows == [(1, 0, 1), inner, inner, (1, 0, 1)]


def test_the_export_gives_the_pairs_instead(study, tmp_path):
    output = study.site.cli("export", "graph", "--date", "2011-03-01", "--out", tmp_path / "g.txt")
    assert "This gives the pairs" in output
    assert (tmp_path / "g.txt").read_text() == f"edges\npair Room_1_left {study.labels[B]} 1\n"


def test_labels_that_an_edge_list_would_merge_are_refused(study, tmp_path):
    output = study.site.cli("export", "graph", "--out", tmp_path / "g.txt", exit_code=2)
    assert "would both be Room_1_left" in output
    assert not list(tmp_path.iterdir())


def test_attributes_reach_the_exports(study, tmp_path):
    study.site.cli("export", "graph", "--out", tmp_path / "g.graphml")
    network = nx.read_graphml(tmp_path / "g.graphml")
    first = network.nodes[study.labels[A]]
    assert (first["year_group"], first["participant_degree"], first["degree"]) == ("=7", "BSc", 1)
    assert network.nodes[study.labels[B]]["year_group"] == "08"
    assert network.edges[study.labels[A], study.labels[B]]["meeting_count"] == 1
    assert ",BSc,'=7,,08" in study.site.cli("export", "graph", "--format", "csv")


def test_generated_labels_are_keyed_by_a_secret_that_is_not_published(study, new_site):
    assert re.fullmatch("n[0-9a-f]{16}", study.labels[D])
    ((secret,),) = study.site.raw("from raw.site_secret")
    other = new_site()
    other.cli("load")
    assert other.raw("from raw.site_secret") != [(secret,)]
    for name in ("published.duckdb", "logs/dbt.log"):
        assert secret.encode() not in (study.site.folder / name).read_bytes()


def test_a_rebuilt_warehouse_keeps_its_labels_and_does_not_measure_again(study, tmp_path):
    site = study.site.copy(tmp_path / "site")
    (site.folder / "warehouse.duckdb").unlink()
    with duckdb.connect(site.folder / "internal.duckdb") as internal:
        internal.execute("update intermediate.int_proximity__node_measures set component = 99")
    site.dbt("run", "--select", "+fct_nodes", "--exclude", "config.materialized:view")
    nodes = site.query(
        "select node_id, component from proximity.fct_nodes", file="warehouse.duckdb"
    )
    assert dict(nodes) == dict.fromkeys(study.labels.values(), 99)

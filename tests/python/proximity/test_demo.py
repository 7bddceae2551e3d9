"""The example campus: its five types, its exports and the table macro."""

import csv
import shutil
import subprocess
from collections import Counter

import duckdb
import networkx as nx
import pytest

from copresence.simulate import Campus, bluetooth
from sites import CHECKOUT, UV, needs_uv

DAY = "2025-03-04"
MACRO_CHECK = """
    select count(*), count(*) filter (where edge_code = 'f')
    from proximity.relationships(f_minutes := 9999)
"""


def test_the_demo_shows_all_five_types(demo):
    codes = demo.query("select distinct edge_code from proximity.fct_relationships")
    assert {code for (code,) in codes} == {"f", "c", "sg", "s", "fs"}


def test_nearly_all_friends_are_simulated_as_friends(demo):
    share = demo.value("""
        select avg(((one.attributes ->> 'friend_group') = (two.attributes ->> 'friend_group'))::int)
        from proximity.fct_relationships
        inner join proximity.fct_nodes as one on node_1 = one.node_id
        inner join proximity.fct_nodes as two on node_2 = two.node_id
        where edge_code = 'f'
    """)
    assert share > 0.8  # By chance it would be under 0.1.


def test_every_format_holds_the_days_relationships_and_no_imei(demo, tmp_path):
    rows = demo.query(
        "select edge_code, node_1, node_2, weight from proximity.fct_relationships "
        f"where local_date = '{DAY}'"
    )
    imeis = demo.query("select imei from proximity.dim_proximity_devices where length(imei) = 15")
    for ending in ("edges", "graphml", "gexf", "csv"):
        path = tmp_path / f"graph.{ending}"
        demo.cli("export", "graph", "--date", DAY, "--out", path)
        text = path.read_text()
        assert imeis and not any(imei in text for (imei,) in imeis)
        if ending == "edges":
            assert text.startswith("edges\n")
            edges = [line.split(" ") for line in text.splitlines()[1:]]
        elif ending == "csv":
            edges = [row[:4] for row in csv.reader(text.splitlines()[1:])]
        else:
            network = getattr(nx, f"read_{ending}")(path)
            edges = [(d["edge_code"], a, b, d["weight"]) for a, b, d in network.edges(data=True)]
        assert sorted((c, *sorted((a, b)), int(w)) for c, a, b, w in edges) == sorted(
            (c, *sorted((a, b)), w) for c, a, b, w in rows
        )


def test_a_range_adds_up_its_dates(demo):
    def weights(*options):
        totals = Counter()
        for line in demo.cli("export", "graph", *options).splitlines()[1:]:
            edge, _, weight = line.rpartition(" ")
            totals[edge] += int(weight)
        return totals

    both = weights("--date", "2025-03-03") + weights("--date", DAY)
    assert both and +weights("--from", "2025-03-03", "--to", DAY) == both


def test_dates_that_make_no_sense_are_explained(demo):
    assert "The study runs from 2025-03-03" in demo.cli("export", "graph", "--date", "2020-01-01")
    assert "either" in demo.cli("export", "graph", "--date", DAY, "--to", DAY, exit_code=2)
    assert "after" in demo.cli("export", "graph", "--from", DAY, "--to", "2025-03-01", exit_code=2)


def test_the_table_macro_works_in_a_renamed_file(demo, tmp_path):
    shutil.copyfile(demo.folder / "published.duckdb", tmp_path / "renamed.duckdb")
    expected = demo.query("from proximity.fct_relationships order by all")
    with duckdb.connect(tmp_path / "renamed.duckdb", read_only=True) as reader:
        assert reader.execute("from proximity.relationships() order by all").fetchall() == expected


@pytest.mark.slow
@needs_uv
def test_the_table_macro_works_in_an_old_client(demo):
    script = (
        "import duckdb, sys; "
        "print(duckdb.connect(sys.argv[1], read_only=True).execute(sys.argv[2]).fetchall())"
    )
    command = [UV, "run", "--no-project", "--with", "duckdb==1.1.3", "python", "-c", script]
    output = subprocess.check_output([*command, demo.folder / "published.duckdb", MACRO_CHECK])
    others = demo.value("select count(*) from proximity.fct_relationships where edge_code <> 'f'")
    assert output.decode().strip() == str([(others, 0)])


def test_event_3_holds_the_same_sightings_as_the_plain_layout(new_site):
    campus, counts = Campus(days=1), []
    for table, event_3 in (("bluetooth_sightings", False), ("bluetooth_events", True)):
        site = new_site()
        bluetooth.write(campus, site.folder, event_3=event_3)
        assert "rejected" not in site.cli("load")
        counts.append(site.raw(f"select unnest(sightings) from raw.{table} order by 1"))
    assert counts[0] and counts[0] == counts[1]
    for name in ("seeds/participants.csv", "seeds/place_types.csv"):
        # The simulated phones add their own access points after these rows.
        assert (CHECKOUT / name).read_text().startswith((site.folder / name).read_text())

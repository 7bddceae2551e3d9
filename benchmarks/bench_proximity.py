"""10M simulated sightings as event_3 and 15M scan readings, in daily files."""

import sys
from pathlib import Path

import duckdb

from benchmarks.harness import Cost, copresence, database_mb, measure, new_site, report, scan, warm
from copresence.simulate import Campus, bluetooth

_TEXT, _NUMBER = "varchar", "bigint"
FILES = {
    "bluetooth/sightings_*": dict.fromkeys(("rcvrimei", "sndrimei", "time", "month", "date"), _TEXT)
    | {"rssi": _NUMBER, "sndrnode": _TEXT},
    "wifi_scans/trace_*": {"id": _NUMBER, "imei": _TEXT, "timestamp": "timestamp"},
    "wifi_scans/event_*": dict.fromkeys(("trace", "ap", "ssi"), _NUMBER),
}
# Groups of 50, each node with about 8 ties in its group and 2 outside.
LARGE_GRAPH = """
import math, random, sys
from copresence.graph import node_measures
nodes, rng, pairs = int(sys.argv[1]), random.Random(1), {}
for one in range(nodes):
    for is_close in (True, True, True, True, False):
        other = one - one % 50 + rng.randrange(50) if is_close else rng.randrange(nodes)
        if one != other:
            pairs[min(one, other), max(one, other)] = rng.randint(1, 500 if is_close else 20)
node_measures([(str(a), str(b), math.log1p(n)) for (a, b), n in sorted(pairs.items())])
"""


def run(folder: Path, scale: float) -> None:
    # A smaller run has fewer days, which keeps the crowding the same.
    campus = Campus(people=600, days=max(2, round(29 * scale)), intervention_days=range(0))
    site = new_site(folder / "site", f"bluetooth_year={campus.first_day.year}")
    bluetooth.write(campus, site, truth=False, carriers=campus.people, event_3=True)
    (site / "inbox").rename(folder / "files")
    warm(site)
    (folder / "files").rename(site / "inbox")

    relations = [
        f"read_csv('{site}/inbox/{files}', columns={columns}, header=true, auto_detect=false)"
        for files, columns in FILES.items()
    ]
    counts = [duckdb.sql(f"select count(*) from {each}").fetchall()[0][0] for each in relations]
    print("  {:,} sightings, {:,} scans and {:,} readings".format(*counts))
    bare: tuple[str, Cost] = ("scan", scan(*relations))
    report("bare DuckDB scan", bare[1])
    report("whole run, with graph, tests and publishing", copresence(site, "run"), bare, "10x")
    print(f"  the three database files take {database_mb(site):,.0f} MB")

    late = f"timestamp,receiver,sender\n{campus.instant(1, 12)},004400000001000,004400000001007\n"
    (site / "inbox/bluetooth/late.csv").write_text(late)
    report("run with one late sighting", copresence(site, "run"))
    nodes = round(100_000 * scale)
    graph = measure([sys.executable, "-c", LARGE_GRAPH, nodes])
    report(f"graph measures of {nodes:,} nodes", graph)

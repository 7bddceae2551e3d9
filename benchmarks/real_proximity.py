"""Score the product on two public data sets: `python -m benchmarks.real_proximity FOLDER`.

FOLDER holds highschool2013/ (SocioPatterns) and dp3t/ (DP-3T), whose licences keep them out of
this repository. docs/proximity.md credits them and reports the figures.
"""

import gzip
import json
import sqlite3
import sys
import tempfile
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from itertools import pairwise
from math import inf, log
from pathlib import Path

import duckdb

from benchmarks.harness import copresence, new_site

BADGES = {"badges": {"delimiter": " ", "columns": {"seen_at": 1, "receiver": 2, "sender": 3}}}


def high_school_site(data: Path, folder: Path) -> Path:
    site = new_site(folder, "meeting_gap_seconds=20", f"bluetooth_layouts={json.dumps(BADGES)}")
    (site / "inbox/bluetooth/badges.gz").symlink_to(data / "High-School_data_2013.csv.gz")
    students = [line.split() for line in (data / "metadata_2013.txt").read_text().splitlines()]
    rows = "".join(f"{badge},{badge},{group}\n" for badge, group, _ in students)
    (site / "seeds/participants.csv").write_text(f"imei,label,class\n{rows}")
    copresence(site, "run")
    return site


def mutual_information(labels: Sequence[tuple[object, object]]) -> float:
    """Of two labellings, normalised by the mean of their entropies."""

    def entropy(values: Sequence[object]) -> float:
        return -sum(n / len(values) * log(n / len(values)) for n in Counter(values).values())

    separate = sum(map(entropy, zip(*labels, strict=True)))
    return 2 * (separate - entropy(labels)) / separate


def report_high_school(data: Path, site: Path) -> None:
    published = duckdb.connect(site / "published.duckdb", read_only=True)
    totals = "select sum(meeting_count), count(*) from proximity.fct_pairs"
    nodes = published.sql("select community, attributes from proximity.fct_nodes").fetchall()
    print("{:,} contacts in {:,} pairs".format(*published.sql(totals).fetchall()[0]))
    print(f"{len(nodes)} students, NMI with their classes {mutual_information(nodes):.3f}")

    with gzip.open(data / "Friendship-network_data_2013.csv.gz", "rt") as lines:
        friends = {frozenset(line.split()) for line in lines}
    surveyed = frozenset().union(*friends)
    by_weight = (
        "select node_1, node_2 from proximity.fct_pairs order by weight desc, node_1, node_2"
    )
    pairs = [pair for pair in published.sql(by_weight).fetchall() if set(pair) <= surveyed]
    print(f"{len(friends)} reported friendships among {len(surveyed)} students")
    for top in (50, 100, 200, len(friends), len(pairs)):
        found = sum(frozenset(pair) in friends for pair in pairs[:top])
        print(f"  top {top}: precision {found / top:.0%}, recall {found / len(friends):.0%}")


def report_signal_cut(data: Path) -> None:
    readings = []
    for path in sorted(data.glob("*.sqlite.gz")):
        with closing(sqlite3.connect(":memory:")) as scenario:
            scenario.deserialize(gzip.decompress(path.read_bytes()))
            readings += scenario.execute(
                "select ground_truth_distance, rssi from results where ground_truth_distance >= 0"
            )
    for near, far in pairwise((0, 1, 2, 3, 5, inf)):
        signals = [rssi for metres, rssi in readings if near <= metres < far]
        kept = {cut: sum(rssi >= cut for rssi in signals) for cut in (-60, -70, -80)}
        shares = ", ".join(f"{cut} dBm {n} ({n / len(signals):.1%})" for cut, n in kept.items())
        print(f"{near} to {far} m: of {len(signals):,} readings, {shares}")


if __name__ == "__main__":
    root = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as scratch:
        school = root / "highschool2013"
        report_high_school(school, high_school_site(school, Path(scratch) / "site"))
    report_signal_cut(root / "dp3t")

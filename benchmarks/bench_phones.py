"""30M simulated accelerometer rows in 20,000 uploads; then 100,000 known files and none new."""

from pathlib import Path

import numpy as np

from benchmarks.harness import copresence, database_mb, new_site, report, scan, warm
from copresence.simulate.clock import MINUTE
from copresence.simulate.phone_sensors import motion_lines

PARTICIPANTS = 50
ROWS_PER_UPLOAD = 1500
START = 1_740_960_000_000
COLUMNS = {"timestamp": "bigint", "accuracy": "varchar"} | dict.fromkeys("xyz", "double")


def write_uploads(site: Path, numbers: range, rows: int) -> None:
    """The participants take turns, and each uploads a burst at 10 Hz every half hour."""
    for number in numbers:
        turn, participant = divmod(number, PARTICIPANTS)
        start = START + turn * 30 * MINUTE + participant * 31_013
        lines = motion_lines(
            np.random.default_rng(number), start + 100 * np.arange(rows), "unknown"
        )
        folder = site / f"inbox/phones/study/p{participant:07}/accel"
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"{start}.csv").write_text("\n".join(["timestamp,accuracy,x,y,z", *lines]))


def run(folder: Path, scale: float) -> None:
    site = new_site(folder / "whole")
    warm(site)
    uploads = round(20_000 * scale)
    write_uploads(site, range(uploads), ROWS_PER_UPLOAD)
    files = (
        f"read_csv('{site}/inbox/phones/*/*/accel/*.csv', columns={COLUMNS}, quote='', escape='', "
        "header=true, auto_detect=false)"
    )
    scan(files)  # Fills the page cache for every contender alike.
    bare = ("scan", scan(files))
    report("bare DuckDB scan", bare[1])
    # DuckDB caches blocks up to its limit, which on a machine of 4 GB would be about this.
    whole = copresence(site, "run", COPRESENCE_MEMORY_LIMIT="3GB")
    report("whole run, with tests and publishing", whole, bare, "7x, 4 GB")
    print(f"  the three database files take {database_mb(site):,.0f} MB")
    export = ("export", "phones", "--out", site / "export")
    report("export", copresence(site, *export), bare)

    write_uploads(site, range(uploads, uploads + PARTICIPANTS), ROWS_PER_UPLOAD)
    report("run after one more upload from each phone", copresence(site, "run"))
    report("second export", copresence(site, *export))

    site = new_site(folder / "idle")
    known = round(100_000 * scale)
    write_uploads(site, range(known), 2)
    copresence(site, "run")
    report(f"run with {known:,} known files and none new", copresence(site, "run"), target="3 s")

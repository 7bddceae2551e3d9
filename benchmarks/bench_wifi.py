"""20M simulated Wi-Fi lines in daily files."""

import shutil
import sys
from pathlib import Path

from benchmarks import polars_sessions
from benchmarks.harness import (
    Cost,
    copresence,
    database_mb,
    dbt,
    measure,
    new_site,
    report,
    scan,
    warm,
)
from copresence.simulate import Campus, seeds, wifi


def scan_pulls(files: Path) -> Cost:
    columns = dict.fromkeys(polars_sessions.TEXT, "varchar")
    columns |= dict.fromkeys(polars_sessions.NUMBERS, "bigint")
    return scan(
        f"read_csv('{files}', columns={columns}, delim='\t', quote='', escape='', "
        "header=false, auto_detect=false)"
    )


def campus_site(folder: Path, campus: Campus) -> Path:
    """A warm site with the campus's seeds and an empty inbox."""
    site = new_site(folder)
    seeds.write(campus, site)
    warm(site)
    return site


def run(folder: Path, scale: float) -> None:
    campus = Campus(people=round(6450 * scale))
    site = campus_site(folder / "whole", campus)
    steps = shutil.copytree(site, folder / "steps", symlinks=True)
    wifi.write(campus, site, truth=False)
    (steps / "inbox/wifi").rmdir()
    (steps / "inbox/wifi").symlink_to(site / "inbox/wifi")
    files = site / "inbox/wifi/*.tsv"

    scan_pulls(files)  # Fills the page cache for every contender alike.
    bare = ("scan", scan_pulls(files))
    report("bare DuckDB scan", bare[1])
    polars = measure([sys.executable, polars_sessions.__file__, files, folder / "polars.parquet"])
    report("Polars, keep the last line", polars, bare)

    start_up = dbt(steps, "run", "--select", "fct_sessions")
    load = copresence(steps, "load")
    sessions = dbt(steps, "run", "--select", "fct_sessions") - start_up
    report("load", load, bare)
    report("sessions, net of dbt's start-up", sessions, bare)
    report("load and sessions", load + sessions, bare, "1.3x")
    report("load and sessions", load + sessions, ("Polars", polars), "0.5x")
    report("whole run, with contacts, tests and publishing", copresence(site, "run"), bare, "3x")
    print(f"  the three database files take {database_mb(site):,.0f} MB")

"""400M Wi-Fi lines of 90,000 simulated people, with a run after each day's file."""

from pathlib import Path

import duckdb

from benchmarks.bench_wifi import campus_site
from benchmarks.harness import Cost, copresence, database_mb, report
from copresence.simulate import Campus, wifi

ONLY_WHEN_NAMED = True
_SIZE = "select sum(lines_loaded), (select count(*) from wifi.fct_sessions) from audit.fct_files"


def run(folder: Path, scale: float) -> None:
    campus = Campus(people=round(90_000 * scale), days=60, intervention_days=range(0))
    site = campus_site(folder / "campus", campus)
    total = Cost(0, 0)
    for day in wifi.write_by_day(campus, site, truth=False):
        cost = copresence(site, "run")
        total += cost
        for file in (site / "inbox/wifi").iterdir():
            file.unlink()
        with duckdb.connect(site / "published.duckdb", read_only=True) as published:
            ((lines, sessions),) = published.sql(_SIZE).fetchall()
        report(f"day {day + 1}: {lines:,} lines, {sessions:,} sessions", cost)
        if lines >= 400e6 * scale:
            break
    report("all runs", total)
    print(f"  the three database files take {database_mb(site):,.0f} MB")

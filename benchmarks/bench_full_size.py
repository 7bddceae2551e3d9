"""400M Wi-Fi lines of 90,000 simulated people, with a run after each day's file."""

from pathlib import Path

import duckdb

from benchmarks.bench_presence import time_traces
from benchmarks.bench_wifi import campus_site
from benchmarks.harness import Cost, copresence, dbt, publishing, query, report
from copresence.simulate import Campus, wifi

ONLY_WHEN_NAMED = True
_SIZE = "select sum(lines_loaded), (select count(*) from wifi.fct_sessions) from audit.fct_files"
_QUERIES = {
    "each building's occupancy on one day": """
        from wifi.fct_occupancy where level = 'building' and local_date = '{day}'
    """,
    "each building's daily peak, all history": "from wifi.rpt_daily_occupancy",
    "sessions and hours per day, all history": """
        select local_date, count(*), sum(duration_seconds) / 3600 from wifi.fct_sessions group by 1
    """,
}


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
    for path in sorted(site.glob("*.duckdb")):
        print(f"  {path.name} takes {path.stat().st_size / 1e6:,.0f} MB")

    report("the publishing copy alone", publishing(site))
    for label, sql in _QUERIES.items():
        report(label, query(site, sql.format(day=campus.date_of(day - 1))))
    time_traces(site, campus)
    report("dbt test, all history", dbt(site, "test", "--exclude-resource-type", "unit_test"))

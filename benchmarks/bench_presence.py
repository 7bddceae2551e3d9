"""Stays, occupancy, visits and contacts for 90,000 simulated people and 13M sessions."""

import shutil
from pathlib import Path

import duckdb

from benchmarks.bench_wifi import campus_site
from benchmarks.harness import copresence, dbt, new_site, report, warm
from copresence.simulate import Campus, wifi

_PRESENCE = ("int_wifi__device_days+", "int_wifi__access_point_days+")


def run(folder: Path, scale: float) -> None:
    campus = Campus(people=round(90_000 * scale), days=5)
    site = campus_site(folder / "campus", campus)
    wifi.write(campus, site, truth=False)
    copresence(site, "load")
    shutil.rmtree(site / "inbox/wifi")
    dbt(
        site,
        "run",
        "--select",
        "+fct_sessions",
        "+dim_days",
        "dim_users",
        "dim_devices",
        "dim_access_points",
    )
    presence = dbt(site, "run", "--select", *_PRESENCE)
    report("stays, occupancy, visits, flows and contacts", presence, target="120 s, 4,000 MB")
    report("the other models, all tests and publishing", copresence(site, "run"))

    with duckdb.connect(site / "published.duckdb", read_only=True) as published:
        for table in ("fct_sessions", "fct_stays", "fct_occupancy", "fct_contacts"):
            print(f"  {table}: {published.table(f'wifi.{table}').shape[0]:,} rows")
    time_traces(site, campus)
    _lecture_halls(folder)


def time_traces(site: Path, campus: Campus) -> None:
    """Over the first five days."""
    with duckdb.connect(site / "published.duckdb", read_only=True) as published:
        ((username,),) = published.sql("""
            select username from wifi.fct_stays join wifi.dim_people using (person_key)
            where not is_device group by username order by count(*) desc, username limit 1
        """).fetchall()
    window = ("--from", campus.date_of(0), "--to", campus.date_of(4))
    report(
        "trace, the most mobile person", copresence(site, "trace", username, *window), target="1 s"
    )
    report("trace, depth 2", copresence(site, "trace", username, *window, "--depth", 2))


def _lecture_halls(folder: Path) -> None:
    """One access point, 20 lectures. Twice the people make four times the contacts."""
    for people in (1000, 2000):
        site = new_site(folder / f"hall{people}")
        warm(site)
        duckdb.sql(f"""
            copy (
                select 'u' || person, 'm' || person, 'ac', 'HALL-1-a', null, 'campus',
                    (start + person % 300) * 1000, (start + 3000) * 1000, start + 3000, -60
                from range({people}) as people (person),
                    (select 1740992400 + 7200 * range as start from range(20))
            ) to '{site}/inbox/wifi/hall.tsv' (header false, delimiter '\t')
        """)
        copresence(site, "load")
        dbt(site, "run", "--select", "+fct_stays")
        start_up = dbt(site, "run", "--select", "fct_stays")
        contacts = 20 * people * (people - 1) // 2
        cost = dbt(site, "run", "--select", "fct_contacts") - start_up
        report(f"a hall of {people:,}: {contacts:,} contacts", cost)

"""Wi-Fi contacts against the simulator's truth: pairs in one room for over 10 minutes, per day."""

from pathlib import Path

import duckdb

from benchmarks.bench_wifi import campus_site
from benchmarks.harness import copresence
from copresence.simulate import Campus, simulate

_SCORES = """
    with presence as (from read_parquet($presence)),
    truth as (
        select distinct a.username as one, b.username as other,
            greatest(a.started_at, b.started_at)::date as local_date
        from presence as a join presence as b on a.room = b.room and a.username < b.username
        where least(a.ended_at, b.ended_at) - greatest(a.started_at, b.started_at)
            > interval 10 minute
    ),
    -- Guests and fixed equipment have sessions but no true presence.
    people as (
        from wifi.dim_people where not is_device and username in (select username from presence)
    ),
    found as (
        select distinct least(a.username, b.username) as one,
            greatest(a.username, b.username) as other, local_date
        from wifi.fct_contacts
        join people as a on a.person_key = person_key_1
        join people as b on b.person_key = person_key_2
    )
    select (select count(*) from truth), (select count(*) from found),
        (select count(*) from (from truth intersect from found))
"""


def run(folder: Path, scale: float) -> None:
    campus = Campus(people=round(400 * scale))
    site = campus_site(folder / "campus", campus)
    simulate(campus, site, ["wifi"])
    copresence(site, "run")
    with duckdb.connect(site / "published.duckdb", read_only=True) as published:
        truth = {"presence": str(site / "truth/presence.parquet")}
        ((true, found, both),) = published.execute(_SCORES, truth).fetchall()
    print(f"  {true:,} true and {found:,} found pair-days (simulated)")
    print(f"  precision {both / found:.3f}, recall {both / true:.3f}")

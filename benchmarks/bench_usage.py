"""10M simulated Caddy lines against GoAccess, and a routine run on a year of 50 packages."""

import shutil
from dataclasses import replace
from pathlib import Path

import duckdb

from benchmarks.harness import copresence, database_mb, measure, new_site, report, scan, warm
from copresence.simulate import Campus, nmon, web

PACKAGES = 50
# On average over teaching days and others.
LINES_PER_VISIT = 12.4


def run(folder: Path, scale: float) -> None:
    against_goaccess(folder, round(10_000_000 * scale))
    year_of_history(folder, round(10_000_000 * scale))


def hotspot_site(folder: Path, campus: Campus, lines: int) -> tuple[Path, web.Hotspot]:
    hotspot = web.Hotspot(max(1, round(lines / LINES_PER_VISIT / campus.days)), PACKAGES)
    site = new_site(folder)
    web.write_packages(hotspot, site)
    warm(site)
    web.write(campus, site, truth=False, hotspot=hotspot)
    return site, hotspot


def against_goaccess(folder: Path, lines: int) -> None:
    site, _ = hotspot_site(folder / "bulk", Campus(days=56), lines)
    logs = f"read_ndjson_objects('{site}/inbox/web/*.json')"
    scan(logs)  # Fills the page cache for every contender alike.
    base = ("scan", scan(logs))
    report("bare DuckDB scan of the lines", base[1])
    if shutil.which("goaccess"):
        files = sorted(site.glob("inbox/web/*.json"))
        options = ["--log-format=CADDY", "--no-global-config", "--no-progress"]
        base = ("GoAccess", measure(["goaccess", *files, *options, "-o", folder / "report.json"]))
        report("GoAccess", base[1])
    load = copresence(site, "load")
    report("load", load, base)
    report("whole run, with tests and publishing", load + copresence(site, "run"), base, "0.2x")
    print_sizes(site)
    shutil.rmtree(site / "inbox/web")


def year_of_history(folder: Path, lines: int) -> None:
    """To the last day of a calendar year, when the pending year is longest, with a purge due."""
    campus = Campus(days=380)
    campus = replace(campus, first_day=campus.first_day.replace(year=2024, month=12, day=16))
    site, hotspot = hotspot_site(folder / "year", campus, lines)
    nmon.write(campus, site)
    report("a year of 50 packages and nmon, first run", copresence(site, "run"))

    next_day = web.caddy_lines(web.requests_on(campus, hotspot, campus.days)).splitlines(True)
    for label, added in ("a new day and a purge", next_day[:-100]), ("100 lines", next_day[-100:]):
        with (site / "inbox/web/access.json").open("ab") as live:
            live.writelines(added)
        cost = copresence(site, "run")
        report(f"routine run with {label}", cost, target="1,000 MB")
    print_sizes(site)


def print_sizes(site: Path) -> None:
    with duckdb.connect(site / "published.duckdb", read_only=True) as published:
        ((requests, rows, size),) = published.execute("""
            select
                (select sum(requests) from usage.rpt_usage where horizon = 'year'),
                (select count(*) from usage.fct_indicators),
                count(distinct block) * (select max(block_size) from pragma_database_size())
            from (
                select unnest(list_append(additional_block_ids, block_id)) as block
                from pragma_storage_info('usage.fct_indicators')
            ) where block >= 0
        """).fetchall()
    print(
        f"  {requests:,} requests, {rows:,} indicator rows of {size / rows:.1f} bytes (target: 5); "
        f"the three database files take {database_mb(site):,.0f} MB"
    )

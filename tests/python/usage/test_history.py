"""Three years in a zone with daylight saving: purging, late files, and stacking at a hub."""

import random
import shutil
from collections import Counter, defaultdict
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import duckdb
import pytest

from copresence.feeds.indicators import EXPORT_COLUMNS, EXPORT_FORMAT
from sites import SiteUnderTest
from usage_logs import caddy, damaged, every, nmon, utc

pytestmark = pytest.mark.xdist_group("history")

ZONE = ZoneInfo("Europe/Berlin")
MONTHS = [(year, month) for year in (2021, 2022, 2023) for month in range(1, 13)]


def visits_in(year, month, count=60, seed=0):
    """(UTC time, package, page). Those at 23:00 on New Year's Eve belong to the next local year."""
    rng = random.Random(f"{year} {month} {seed}")
    last_day = 31 if month == 12 else 28
    return sorted(
        (
            datetime(year, month, rng.choice([1, 9, last_day]), rng.choice([9, 23]), minute, seed),
            rng.choice(["wiki", "books"]),
            f"A/{int(rng.paretovariate(0.3)) % 200}",
        )
        for minute in rng.choices(range(60), k=count)
    )


def write_visits(site, name, visits):
    lines = (caddy(time, f"/content/{package}/{page}") for time, package, page in visits)
    return site.write(f"inbox/web/{name}.json", "".join(lines))


def write_months(site, folder, months):
    for year, month in months:
        write_visits(site, f"{folder}{year}-{month}", visits_in(year, month))
        recording = nmon(every(f"{year}-{month:02d}-05 23:35", 7, minutes=10))
        site.write(f"inbox/nmon/{folder}{year}-{month}.nmon", recording)


def expected_years(visits):
    """The rules of docs/usage.md, without SQL."""
    figures, pages, minutes = Counter(), defaultdict(Counter), defaultdict(set)
    for time, package, page in visits:
        year = str(utc(time).astimezone(ZONE).year)
        figures[year, "total_pages_opened", "", ""] += 1
        pages[year, package][page] += 1
        minutes[year, time.replace(minute=0, second=0)].add(time.minute)
    for (year, _), active in minutes.items():
        slots = {(minute - min(active)) // 10 for minute in active}
        figures[year, "total_usage_minutes", "", ""] += 10 * len(slots)
    for (year, package), counts in pages.items():
        for page, count in sorted(counts.items(), key=lambda item: (-item[1], item[0]))[:50]:
            figures[year, "top_pages", package, page] = count
    return dict(figures)


def years(site, name="test"):
    rows = site.query(
        """
        select period_label, kpi, subject, detail, value from usage.fct_kpis
        where site = ? and horizon = 'year'
            and kpi in ('total_pages_opened', 'total_usage_minutes', 'top_pages')
        """,
        [name],
    )
    return {row[:-1]: row[-1] for row in rows}


def marts_of(site, name):
    return [
        site.query(
            f"select * exclude (site) from usage.{table} where site = ? order by all", [name]
        )
        for table in ("fct_indicators", "fct_folded_indicators", "fct_kpis", "dim_periods")
    ]


def copy_of(site, tmp_path):
    return SiteUnderTest(shutil.copytree(site.folder, tmp_path / "site", symlinks=True))


VISITS = [visit for month in MONTHS for visit in visits_in(*month)]


@pytest.fixture(scope="module")
def site(new_site):
    """`test` gets its years in two steps and `whole` at once. Each step is exported."""
    site = new_site(site_timezone=ZONE.key)
    write_months(site, "", MONTHS[:20])
    site.cli("run")
    site.cli("export", "indicators", "--out", site.folder / "earlier.csv")
    write_months(site, "", MONTHS[20:])
    write_months(site, "site=whole/", MONTHS)
    for name, first in ("spring", "2023-03-25 23:30"), ("autumn", "2023-10-28 22:30"):
        times = every(first, 25, hours=1)
        site.write(f"inbox/web/site={name}/access.json", "".join(map(caddy, times)))
        clock = [utc(time).astimezone(ZONE) for time in every(first, 25, minutes=10)]
        site.write(f"inbox/nmon/site={name}/box.nmon", nmon(clock))
    site.cli("run")
    site.cli("export", "indicators", "--out", site.folder / "later.parquet")
    return site


def test_years_are_right_after_a_purge(site):
    assert years(site) == expected_years(VISITS)
    assert site.query("""
        select distinct uptime_minutes, network_read_kb from usage.rpt_uptime
        where site = 'test' and horizon = 'year'
    """) == [(12 * 61, 12 * 2 * 3601)]


def test_loading_in_steps_equals_loading_at_once(site):
    assert marts_of(site, "test") == marts_of(site, "whole")


def test_hours_and_raw_rows_are_kept_for_a_year(site):
    dates = sorted({utc(time).astimezone(ZONE).date() for time, _, _ in VISITS})
    kept = [day for day in dates if day >= dates[-7].replace(year=dates[-7].year - 1)]
    assert site.query("""
        select distinct local_date from usage.fct_indicators where site = 'test' and feed = 'web'
        order by 1
    """) == [(day,) for day in kept]
    assert site.raw("select min(logged_date) from raw.web_requests")[0][0] >= kept[0] - timedelta(1)
    # Each recording has two dates, so the seventh-latest is 6 September 2023.
    assert site.raw("select min(logged_date) from raw.nmon_readings") == [(date(2022, 9, 6),)]
    assert site.query("""
        select horizon, count(*), count(*) filter (is_pending) from usage.dim_periods
        where site = 'test' and feed = 'web' group by 1 order by 1
    """) == [("day", 7, 1), ("month", 12, 1), ("week", 4, 1), ("year", 4, 1)]


@pytest.mark.parametrize(
    ("name", "day", "hours"),
    [("spring", 26, [0, 1, *range(3, 24)]), ("autumn", 29, [0, 1, 2, *range(2, 24)])],
)
def test_daylight_saving_days(site, name, day, hours):
    query = """
        select hour, value from usage.fct_indicators where site = ? and day = ? and indicator = ?
        order by hour_started_at
    """
    assert site.query(query, [name, day, "pages_opened"]) == [(hour, 1) for hour in hours]
    assert site.query(query, [name, day, "uptime_minutes"]) == list(
        zip(hours, [30, 60, 60, 60, 31], strict=False)
    )


def test_late_files_repeats_unloading_and_a_full_refresh(site, tmp_path):
    site = copy_of(site, tmp_path)
    # In the hours of a purged file, so that minutes have to be merged and not added.
    late, tail = visits_in(2021, 3, seed=1), visits_in(2021, 5, seed=2)
    write_visits(site, "late", late)
    write_visits(site, "copy", visits_in(2021, 4))
    write_visits(site, "2021-5", visits_in(2021, 5) + tail)
    site.write("inbox/nmon/2021-1.nmon", nmon(every("2021-01-05 23:35", 8, minutes=10)))
    site.cli("unload", site.folder / "inbox/web/2021-6.json")
    corrected = site.folder / "inbox/web/2023-11.json"
    site.cli("unload", corrected)
    *kept, (time, package, page) = visits_in(2023, 11)
    site.cli("load", write_visits(site, "2023-11", [*kept, (time, "corrected", page)]))
    site.cli("run")
    remaining = [visit for visit in VISITS if (visit[0].year, visit[0].month) != (2021, 6)]
    remaining[remaining.index((time, package, page))] = (time, "corrected", page)
    assert years(site) == expected_years(remaining + late + tail)
    assert (
        site.value("""
        select uptime_minutes from usage.rpt_uptime where site = 'test' and period_label = '2021'
    """)
        == 12 * 61 + 10
    )

    before = site.marts()
    shutil.rmtree(site.folder / "inbox")
    site.cli("run", "--full-refresh")
    assert site.marts() == before


def write_export(hub, name, site, exported_on, pages):
    """`pages` maps a first and last hour to a count, which is folded if they differ."""
    hours = sorted(hour for span in pages for hour in span)
    claim = f"{EXPORT_FORMAT},{site},box,{exported_on},{hours[0]},{hours[-1]},false,{len(pages)}"
    rows = [
        f"{claim},{first != last},{first},{last},{first},web,pages_opened,,,{count}"
        for (first, last), count in pages.items()
    ]
    hub.write(f"inbox/indicators/{name}.csv", "\n".join([",".join(EXPORT_COLUMNS), *rows, ""]))


def test_a_hub_has_each_sites_kpis_and_their_sum(site, new_site):
    hub = new_site(site_name="hub", built=True)
    hub.write("inbox/indicators/2.csv", (site.folder / "earlier.csv").read_bytes())
    later = hub.write("inbox/indicators/1.parquet", (site.folder / "later.parquet").read_bytes())
    hub.cli("run")
    for name in ("test", "whole", "autumn", "(all sites)"):
        assert marts_of(hub, name) == marts_of(site, name)
    assert years(hub, "(all sites)")["2021", "total_pages_opened", "", ""] == (
        2 * expected_years(VISITS)["2021", "total_pages_opened", "", ""]
    )

    hub.cli("unload", later)
    year, december = ("2024-01-01 00:00", "2024-12-30 00:00"), ("2024-12-19 00:00",) * 2
    write_export(hub, "old", "rebuilt", "2025-12-30", {year: 100_000})
    write_export(hub, "new", "rebuilt", "2026-01-01", {december: 5, ("2024-12-31 00:00",) * 2: 2})
    write_export(hub, "logged", "logged", "2026-01-01", {december: 5})
    write_export(hub, "kolkata", "kolkata", "2026-01-01", {("1999-12-31 23:30",) * 2: 1})
    hub.cli("load")
    hub.write("inbox/web/site=logged/a.json", caddy(december[0]))
    output = hub.cli("run")
    assert years(hub) == expected_years(VISITS[: 20 * 60])
    assert hub.query("""
        select site, sum(value) filter (site <> 'test') from usage.fct_kpis
        where kpi = 'total_pages_opened' and horizon = 'year' and site <> '(all sites)'
        group by 1 order by 1
    """) == [("kolkata", 1), ("logged", 1), ("rebuilt", 100_002), ("test", None)]
    assert "old.csv has folded totals of rebuilt from 2024-01-01" in output
    assert "logged.csv does not count for logged" in output


def test_a_hub_refuses_clones_and_damaged_exports(site, new_site, tmp_path):
    hub, clone = new_site(site_name="hub"), copy_of(site, tmp_path)
    inbox, text = hub.folder / "inbox/indicators", (site.folder / "earlier.csv").read_text()
    hub.write("inbox/indicators/a.csv", text)
    clone.cli("export", "indicators", "--out", inbox / "clone.parquet")
    hub.write("inbox/indicators/cut.csv", text[: text.rindex("\n", 0, -1) + 1])
    hub.write("inbox/indicators/cut.parquet", (site.folder / "later.parquet").read_bytes()[:-99])
    hub.write("inbox/indicators/edited.csv", text.rstrip() + ".5\n")
    hub.write("inbox/indicators/hub.csv", text.replace(",test,", ",hub,"))
    hub.write("inbox/indicators/newer.csv", text.replace("indicators-1", "indicators-2"))
    hub.write("inbox/indicators/renamed.csv", text.replace(",indicator,", ",name,", 1))
    hub.write("inbox/indicators/total.csv", text + "Total" + "," * 16 + "9\n")
    hub.write("inbox/indicators/table.csv", "site,value\na,1\n")
    output = hub.cli("load", exit_code=1)
    machine = text.splitlines()[1].split(",")[2]
    assert f"and {machine} both claim the site test" in output
    for cause in (
        "cut.csv: it was cut off",
        "cut.parquet: it is not a file as",
        "its value is missing or cannot be read",
        "hub.csv: it is an export of hub",
        "upgrade copresence",
        "its header lacks a column",
        "it was added or edited after the export",
        "table.csv: it is not a file as",
    ):
        assert cause in output
    assert hub.raw("select count(*) from raw.indicator_rows") == [(text.count("\n") - 1,)]

    clone.cli("export", "indicators", "--out", inbox / "clone.parquet", "--machine", machine)
    assert "both claim" not in hub.cli("load", exit_code=1)


def test_damaged_exports_load_whole_or_not_at_all(site, new_site):
    rng, hub = random.Random(7), new_site(site_name="hub")
    lines = (site.folder / "earlier.csv").read_text().splitlines(True)
    for number in range(12):
        own = [line.replace(",test,", f",site{number},").encode() for line in lines]
        position = rng.randrange(len(own))
        own[position] = damaged(rng, own[position].decode())
        hub.write(f"inbox/indicators/{number}.csv", b"".join(own))
    hub.cli("load", exit_code=1)
    assert set(hub.raw("select status, lines_loaded from raw.files")) <= {
        ("loaded", len(lines) - 1),
        ("refused", 0),
    }


@pytest.mark.slow
def test_month_by_month_equals_at_once(site, new_site):
    monthly = new_site(site_timezone=ZONE.key)
    for number, month in enumerate(MONTHS, 1):
        write_months(monthly, "", [month])
        monthly.cli("run")
        assert years(monthly) == expected_years(VISITS[: number * 60])
    assert marts_of(monthly, "test") == marts_of(site, "whole")


@pytest.mark.slow
def test_a_purge_that_stops_half_way_or_just_after_loses_nothing(site, tmp_path):
    site = copy_of(site, tmp_path)
    late = visits_in(2021, 3, seed=1)
    write_visits(site, "late", late)
    site.cli("load")
    state = """
        select count(*), (select sum(value) from raw.folded_counts),
            (select count(*) from raw.folded_minutes)
        from raw.web_requests
    """
    before = site.raw(state)
    # The purge cannot delete from a view, and finds that out after folding and deleting requests.
    with duckdb.connect(site.folder / "internal.duckdb") as internal:
        internal.execute("alter table raw.nmon_readings rename to aside")
        internal.execute("create view raw.nmon_readings as from raw.aside")
    site.dbt("run", "--select", "int_usage__purge", exit_code=1)
    assert site.raw(state) == before
    with duckdb.connect(site.folder / "internal.duckdb") as internal:
        internal.execute(
            "drop view raw.nmon_readings; alter table raw.aside rename to nmon_readings"
        )
    for _ in range(2):
        site.dbt("run", "--select", "int_usage__purge")
    assert site.raw(state)[0][0] == before[0][0] - len(late)
    site.cli("run")
    assert years(site) == expected_years(VISITS + late)


@pytest.mark.slow
def test_the_space_of_purged_rows_is_reused(new_site):
    site, sizes = new_site(built=True), []
    rng = random.Random(8)
    for year in range(2014, 2022):
        lines = (
            caddy(time, f"/{rng.randbytes(24).hex()}.png", status=404)
            for time in every(f"{year}-01-01", 150_000, seconds=200)
        )
        site.write("inbox/web/access.json", "".join(lines))
        site.cli("run")
        sizes.append((site.folder / "internal.duckdb").stat().st_size)
    # Four more years need less new space than the second one did.
    assert max(sizes[4:]) - max(sizes[:4]) < sizes[1] - sizes[0]

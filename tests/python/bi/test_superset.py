"""The Superset dashboard: its file, and then a real Superset."""

import shutil
import subprocess
import sys
import time
from zipfile import ZipFile

import pytest
import yaml

import superset_client
from browser import chromium_page, needs_chromium
from copresence.exports.superset import dashboard_tabs
from sites import SiteUnderTest, needs_uv

TABS = {tab: [chart for row in rows for chart in row] for tab, rows in dashboard_tabs().items()}
CHARTS = [chart for charts in TABS.values() for chart in charts]

# It keeps a run, with the warehouse open for writing, waiting for as long as the test needs.
WAITING_MODEL = """
import pathlib, time

def model(dbt, session):
    dbt.ref("fct_sessions")
    pathlib.Path("waiting").touch()
    while pathlib.Path("waiting").exists():
        time.sleep(0.1)
    return session.sql("select 42 as answer")
"""


def assets(site, out, *arguments):
    site.cli("export", "superset", "--out", out, *arguments)
    with ZipFile(out) as archive:
        return {name: yaml.safe_load(archive.read(name)) for name in archive.namelist()}


def test_the_bundle_connects_read_only_and_holds_each_chart_once(demo, tmp_path):
    bundle = assets(demo, tmp_path / "a.zip", "--database", "/srv/bi/marts.duckdb")
    database = bundle["copresence/databases/published.yaml"]
    assert database["sqlalchemy_uri"] == "duckdb:////srv/bi/marts.duckdb"
    assert database["extra"]["engine_params"]["connect_args"]["read_only"] is True
    position = bundle["copresence/dashboards/copresence.yaml"]["position"]
    placed = {node["meta"]["uuid"] for name, node in position.items() if name.startswith("CHART")}
    assert placed == {asset["uuid"] for asset in bundle.values() if "slice_name" in asset}
    assert len(placed) == len(CHARTS)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--out", "a.yaml"], "must end in .zip"),
        (["--out", "a.zip", "--database", "marts.duckdb"], "needs an absolute path"),
        (["--out", "a.zip"], "Nothing is published yet"),
    ],
)
def test_a_bad_request_is_explained(new_site, arguments, message):
    assert message in new_site().cli("export", "superset", *arguments, exit_code=2)


@pytest.mark.parametrize("chart", CHARTS, ids=lambda chart: chart["title"])
def test_a_charts_expressions_fit_its_table(demo, chart):
    def expressions(*keys):
        values = [chart[key] for key in keys if key in chart]
        items = [item for v in values for item in (v if isinstance(v, list) else [v])]
        return [item if isinstance(item, str) else next(iter(item.values())) for item in items]

    columns = ", ".join(expressions("x_axis", "groupby", "all_columns", "metric", "metrics"))
    condition = chart.get("where", "true")
    rows = demo.query(f"select {columns} from {chart['table']} where {condition} group by all")
    assert any(None not in row for row in rows)


def test_the_exposure_lists_what_the_dashboard_reads(manifest):
    exposure = manifest["exposures"]["exposure.copresence.superset_dashboard"]
    read = {chart["table"].partition(".")[2] for chart in CHARTS} - {"publication"}
    assert {ref["name"] for ref in exposure["refs"]} == read


@pytest.fixture(scope="module")
def site(demo, tmp_path_factory):
    folder = tmp_path_factory.mktemp("superset") / "the site"
    return SiteUnderTest(shutil.copytree(demo.folder, folder, symlinks=True))


@pytest.fixture(scope="module")
def superset(site):
    scratch = site.folder.parent
    environment = superset_client.install(scratch / "venv")
    site.cli("export", "superset", "--out", scratch / "dashboard.zip")
    with superset_client.running(environment, scratch / "home") as superset:
        superset.import_dashboard(scratch / "dashboard.zip")
        superset.import_dashboard(scratch / "dashboard.zip")
        yield superset


@pytest.mark.slow
@needs_uv
@pytest.mark.xdist_group("superset")
class TestARealSuperset:
    @needs_chromium
    def test_draws_every_chart(self, site, superset):
        assert superset.api("GET", "chart/")["count"] == len(CHARTS)
        (dashboard,) = superset.api("GET", "dashboard/")["ids"]
        with chromium_page(superset.url) as (page, refused):
            page.context.add_cookies(superset.cookies())
            answers = []
            page.on("response", lambda r: answers.append(r) if "/chart/data" in r.url else None)
            page.goto(f"{superset.url}/superset/dashboard/{dashboard}/")
            for tab, charts in TABS.items():
                page.get_by_role("tab", name=tab).click()
                for chart in charts:
                    box = page.locator(f'[data-test-chart-name="{chart["title"]}"]')
                    box.scroll_into_view_if_needed()
                    box.locator("canvas, td, .header-line").first.wait_for()
                page.screenshot(path=site.folder.parent / f"{tab}.png")
            sessions = site.value("select count(*) from wifi.fct_sessions")
            assert page.get_by_text(f"{sessions:,}", exact=True).count() == 1
            assert len(answers) >= len(CHARTS)
            assert all(answer.json()["result"][0]["rowcount"] for answer in answers)
        assert refused == []

    @needs_chromium
    def test_keeps_to_a_range_of_dates(self, site, superset):
        (dashboard,) = superset.api("GET", "dashboard/")["ids"]
        dates = "'2025-03-04 : 2025-03-06'"
        state = f"extraFormData:(time_range:{dates}),filterState:(value:{dates})"
        filters = f"(NATIVE_FILTER-dates:(id:NATIVE_FILTER-dates,{state}))"
        with chromium_page(superset.url) as (page, _):
            page.context.add_cookies(superset.cookies())
            page.goto(f"{superset.url}/superset/dashboard/{dashboard}/?native_filters={filters}")
            for title, table in (("Sessions", "fct_sessions"), ("Contacts", "fct_contacts")):
                count = site.value(
                    f"select count(*) from wifi.{table} "
                    "where local_date in ('2025-03-04', '2025-03-05')"
                )
                figure = page.locator(f'[data-test-chart-name="{title}"] .header-line')
                assert figure.inner_text() == f"{count:,}"

    def test_reads_no_file_but_the_published_one(self, site, superset):
        with pytest.raises(AssertionError, match="disabled by configuration"):
            superset.sql(f"select * from read_csv('{site.folder}/seeds/day.csv')")

    def test_queries_every_mart_during_a_run_and_then_sees_its_publication(self, site, superset):
        tables = site.query("select table_schema, table_name from information_schema.tables")
        counts = {
            f"{schema}.{name}": site.value(f"select count(*) from {schema}.{name}")
            for schema, name in tables
        }
        published_at = "select published_at from audit.publication"
        before = superset.sql(published_at)
        site.write("models/waits.py", WAITING_MODEL)
        waiting = site.folder / "waiting"
        command = [sys.executable, "-m", "copresence", "run", "--site", site.folder]
        with subprocess.Popen(command) as run:
            while not waiting.exists():
                assert run.poll() is None
                time.sleep(0.2)
            try:
                for table, count in counts.items():
                    rows = superset.sql(f"select *, count(*) over () as n from {table}")
                    assert [row["n"] for row in rows] == [count] * min(count, 3), table
                assert superset.sql(published_at) == before
            finally:
                waiting.unlink()
            while run.poll() is None:  # Through the rest of the run, and the file's replacement.
                assert superset.sql(published_at)
                time.sleep(0.2)
        assert run.returncode == 0
        assert superset.sql(published_at) != before
        assert superset.sql("select answer from main.waits") == [{"answer": 42}]

"""`copresence docs`, and the descriptions in the published file."""

import re
import shutil
import threading
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import duckdb
import pytest

from browser import chromium_page, needs_chromium
from copresence.docs.server import PageServer
from copresence.publish import compact
from copresence.site import Site
from sites import CHECKOUT


@pytest.fixture(scope="module")
def page(documented):
    return (documented.folder / "docs.html").read_text()


def test_the_page_holds_no_path_secret_or_data(documented, page):
    private = [
        str(documented.folder.parent),
        str(CHECKOUT),
        "a-private-token",
        documented.raw("from raw.site_secret")[0][0],
        documented.value("select min(username) from wifi.dim_users"),
        documented.value("select max(url) from usage.dim_packages"),
    ]
    assert [text for text in private if text in page] == []


def test_making_the_page_leaves_the_next_run_a_routine_one(demo, documented):
    for name in ("warehouse.duckdb", "published.duckdb"):
        times = {(site.folder / name).stat().st_mtime_ns for site in (demo, documented)}
        assert len(times) == 1


def test_the_overview_links_to_models_that_exist(manifest):
    overview = manifest["docs"]["doc.copresence.__overview__"]["block_contents"]
    links = set(re.findall(r"#!/model/([\w.]+)", overview))
    assert links
    assert links <= manifest["nodes"].keys()


@needs_chromium
def test_a_browser_shows_the_overview_and_a_mart_without_any_request(documented):
    url = (documented.folder / "docs.html").as_uri()
    with chromium_page(url) as (browser, refused):
        browser.goto(url)
        browser.get_by_role("heading", name="Where to start").wait_for()
        browser.get_by_role("link", name="wifi.fct_occupancy").click()
        row = browser.get_by_role("row").filter(has_text="Distinct people with a stay").first
        assert "integer" in row.inner_text()
        browser.goto(f"{url}#!/model/model.site.busy_days")
        browser.get_by_text("One row per day.").first.wait_for()
        assert browser.title() == "dbt Docs"
    assert refused == []


def test_the_server_gives_only_the_page_on_loopback_and_holds_no_lock(new_site, monkeypatch):
    site = new_site()
    monkeypatch.setattr("copresence.docs.page.docs_page", lambda _: b"the page")
    fetch = build_opener(ProxyHandler({})).open

    def visit(server, open_browser):
        threading.Thread(target=server.serve_forever).start()
        try:
            assert server.server_address[0] == "127.0.0.1"
            assert fetch(server.url).read() == b"the page"
            with pytest.raises(HTTPError, match="404"):
                fetch(f"{server.url}dbt_project.yml")
            site.cli("load")
            taken = site.cli("docs", "--port", server.server_port, exit_code=2)
            assert "Choose another with --port" in taken
        finally:
            server.shutdown()

    monkeypatch.setattr(PageServer, "serve_until_interrupted", visit)
    assert "Serving the docs at http://127.0.0.1:" in site.cli("docs", "--port", 0)


def test_a_busy_site_is_named_and_nothing_is_written(new_site, tmp_path):
    site = new_site()
    with Site(site.folder).lock():
        assert "busy" in site.cli("docs", "--out", tmp_path / "docs.html", exit_code=4)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.slow
def test_a_site_that_never_ran_has_docs_and_its_own_overview_wins(new_site, tmp_path):
    site = new_site()
    site.write("models/overview.md", "{% docs __overview__ %}Our own page{% enddocs %}")
    site.cli("docs", "--out", tmp_path / "docs.html")
    page = (tmp_path / "docs.html").read_text()
    assert re.findall(r'"doc\.(\w+)\.__overview__":', page)[-1] == "site"


@pytest.mark.parametrize("compacted", [False, True])
def test_descriptions_are_comments_in_the_published_file(demo, manifest, tmp_path, compacted):
    path = demo.folder / "published.duckdb"
    if compacted:
        path = shutil.copy(path, tmp_path / path.name)
        compact(path, "v1.0.0")
    with duckdb.connect(path, read_only=True) as connection:
        rows = connection.sql("""
            select table_name, null, comment from duckdb_tables()
            union all select view_name, null, comment from duckdb_views() where not internal
            union all
            select table_name, column_name, comment from duckdb_columns() where not internal
        """).fetchall()
    comments = {(table, column): comment for table, column, comment in rows}
    assert [name for name, comment in comments.items() if not comment] == []

    descriptions = {
        (node["name"], column): described["description"]
        for node in manifest["nodes"].values()
        if node["resource_type"] in ("model", "snapshot")
        and (node["package_name"], node["database"]) == ("copresence", "warehouse")
        for column, described in {None: node, **node["columns"]}.items()
    }
    assert ("fct_sessions", "started_at") in descriptions
    assert {name: comments.get(name) for name in descriptions} == descriptions

"""`copresence explore` as a process, and its pages in Chromium."""

import re
import signal
import socket
import subprocess
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from browser import CHROMIUM, QUIET_BROWSER

# Each page, how many charts it draws, and a word that one of them takes from the data.
PAGES = [
    ("Crowds", 5, "Library"),
    ("Contact trace", 2, "2025-03-"),
    ("Social graph", 1, "P001"),
    ("Usage", 3, "Encyclopedia"),
    ("Phone coverage", 2, "accelerometer"),
    ("Data health", 4, "2025-03-"),
]
MARKUP = "<img src=x>![a](x) **b** :red[c]"
WAIT_MS = 90_000


@pytest.fixture
def address(campus):
    command = [sys.executable, "-m", "copresence", "explore", "--site", campus.folder, "--port=0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, **pipes) as server:
        try:
            yield re.search(r"http://(127\.0\.0\.1:\d+)", server.stdout.readline())[1]
            server.send_signal(signal.SIGINT)
            assert (server.communicate(timeout=60)[0], server.returncode) == ("", 0)
        finally:
            server.kill()


@pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH")
def test_every_page_draws_in_chromium_from_loopback_alone(campus, address):
    expect.set_options(timeout=WAIT_MS)
    requests, errors = [], []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET_BROWSER)
        page = browser.new_page(viewport={"width": 1400, "height": 1800})
        page.set_default_timeout(WAIT_MS)
        page.on("request", lambda request: requests.append(request.url))
        page.on("websocket", lambda websocket: requests.append(websocket.url))
        page.on("pageerror", lambda error: errors.append(error.message))
        # A fetch that the content security policy stops is reported here.
        page.on("console", lambda line: line.type == "error" and errors.append(line.text))
        charts = page.locator("[data-testid=stVegaLiteChart] svg.marks")

        def visit(title):
            page.get_by_role("link", name=title).click()
            expect(page.get_by_role("heading", level=1)).to_have_text(title)
            expect(page.locator("[data-test-script-state=notRunning]")).to_be_attached()

        page.goto(f"http://{address}")
        for title, count, word in PAGES:
            visit(title)
            expect(charts.filter(has_text=word).first).to_be_visible()
            expect(charts).to_have_count(count)
            expect(page.get_by_text("Simulated data")).to_be_visible()
            expect(page.get_by_test_id("stException")).to_have_count(0)

        visit("Contact trace")
        with page.expect_download() as download:
            page.get_by_role("button", name="Download as CSV").click()
        assert download.value.path().read_text().startswith("subject,kind,")

        visit("Crowds")
        expect(charts.first.locator(".mark-shape path")).to_have_count(
            campus.value("select count(geometry) from wifi.dim_buildings")
        )
        page.get_by_role("slider").press("Home")
        expect(page.get_by_role("heading", name="March, 00:00")).to_be_visible()

        # An open page follows a new publication, whose names stay text.
        campus.republish(f"""
            update audit.publication set site_name = '{MARKUP}';
            update wifi.dim_days set intervention = '{MARKUP}';
            update wifi.dim_buildings set description = '<b>x</b>' where building_key = 'OAK';
            update wifi.dim_buildings set description = 'constructor' where building_key = 'CAN';
            update proximity.dim_relationship_types set name = '{MARKUP}' where edge_code = 'f'
        """)
        expect(page.get_by_text(MARKUP)).to_have_count(2)
        expect(charts.filter(has_text="<b>x</b>").filter(has_text="constructor")).to_have_count(2)
        visit("Social graph")
        expect(page.get_by_text(MARKUP, exact=True)).to_have_count(2)
        expect(page.locator("img")).to_have_count(0)
        browser.close()

    assert errors == []
    assert {urlsplit(url.removeprefix("blob:")).netloc for url in requests} == {address}


def test_it_answers_only_its_own_pages(address):
    upgrade = {
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Sec-WebSocket-Version": "13",
        "Sec-WebSocket-Key": "A" * 22 + "==",
    }

    def statuses(**headers):
        for path, more in (("/", {}), ("/_stcore/stream", upgrade)):
            connection = HTTPConnection(address, timeout=60)
            connection.request("GET", path, headers=headers | more)
            yield connection.getresponse().status
            connection.close()

    assert list(statuses(Origin=f"http://{address}")) == [200, 101]
    assert list(statuses(Host="localhost:9000", Origin="http://localhost:9000")) == [200, 101]
    assert list(statuses(Origin="http://localhost:9000")) == [403, 403]
    for host in ("rebound.test", "localhost.rebound.test"):
        assert list(statuses(Host=host, Origin=f"http://{host}")) == [403, 403]


def test_a_port_in_use_is_named(new_site):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        output = new_site().cli("explore", "--port", port, exit_code=2)
    assert f"port {port}" in output
    assert "--port" in output


def test_without_streamlit_it_says_how_to_install_it(new_site, monkeypatch):
    monkeypatch.setitem(sys.modules, "streamlit", None)
    assert "pip install '.[explore]'" in new_site().cli("explore", exit_code=2)

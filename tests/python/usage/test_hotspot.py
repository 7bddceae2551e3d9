"""One site in a half-hour zone, with logs of real servers and a site=NAME folder for each case."""

import gzip
import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from datetime import date, datetime
from http.client import HTTPConnection

import pytest

from sites import REAL_DATA, needs_real_data
from usage_logs import ADDRESS, AGENT, caddy, every, files_holding, nmon

pytestmark = pytest.mark.xdist_group("hotspot")

PACKAGES = """
metadata: {name: test}
packages:
  - {title: "Wiki's {{ best }}", kind: zim, url: "//kiwix.test/viewer#wiki/A/Home"}
  - {title: Notes, kind: files, url: //Notes.test:80/}
  - {title: Nowhere, kind: zim}
"""
WIKI = "Wiki's {{ best }}"
# What each real server is asked, and how it answers.
ROUND = {
    "/content/wiki/": 302,
    "/content/wiki/A/Caf%C3%A9?q=1": 200,
    "/content/wiki/style.css": 200,
    "/content/wiki/A/Missing": 404,
}
ROUNDS = 60
CADDYFILE = """
{
    admin off
    auto_https off
}
http://:PORT {
    bind 127.0.0.1
    log {
        output file LOG {
            roll_size 1MiB
        }
        format json
    }
    header /content/wiki/A/* Content-Type text/html
    header /content/wiki/style.css Content-Type text/css
    respond /content/wiki/ 302
    respond /content/wiki/A/Missing 404
    respond "text" 200
}
"""
NGINX_CONF = """
daemon off; master_process off; pid nginx.pid; events {}
http {
    access_log LOG combined;
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp;
    uwsgi_temp_path temp; scgi_temp_path temp;
    server {
        listen 127.0.0.1:PORT;
        location = /content/wiki/ { return 302 /content/wiki/A/Home; }
        location ~ Missing$ { return 404; }
        location / { return 200 text; }
    }
}
"""
OWN_INDICATOR = """
{{ config(materialized='view', database='internal') }}

select
    file_id, site, logged_date, hour_started_at,
    'pages_not_found' as indicator, package as subject, path as detail, count(*) as value
from {{ ref('int_usage__requests') }}
where status = 404 and package is not null
group by file_id, site, logged_date, hour_started_at, package, path
"""


def needs(program):
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")


def wait_until(condition):
    for _ in range(1200):
        with suppress(OSError):
            if condition():
                return
        time.sleep(0.05)
    raise TimeoutError


@contextmanager
def serving(command, config, folder, log):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    log.parent.mkdir(parents=True)
    (folder / "config").write_text(config.replace("PORT", str(port)).replace("LOG", str(log)))
    homes = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(folder))
    with subprocess.Popen(command, cwd=folder, env=os.environ | homes) as server:
        try:
            wait_until(lambda: socket.create_connection(("127.0.0.1", port)).close() is None)
            yield server, port
        finally:
            server.terminate()


def visit(port, rounds):
    # The padding makes Caddy reach its smallest size for rotation.
    headers = {"Host": "kiwix.test", "User-Agent": AGENT, "X-Forwarded-For": ADDRESS}
    client = HTTPConnection("127.0.0.1", port)
    for uri, status in list(ROUND.items()) * rounds:
        client.request("GET", uri, headers=headers | {"X-Padding": "x" * 6000})
        response = client.getresponse()
        response.read()
        assert response.status == status
    client.close()


def record_caddy(site, folder):
    log = site.folder / "inbox/web/site=caddy/access.json"
    command = ["caddy", "run", "--config", "config", "--adapter", "caddyfile"]
    with serving(command, CADDYFILE, folder, log) as (_, port):
        visit(port, 10)
        site.cli("load")
        visit(port, ROUNDS - 10)
        wait_until(lambda: {path.suffix for path in log.parent.glob("access-*")} == {".gz"})


def record_nginx(site, folder):
    log = site.folder / "inbox/web/site=nginx/access.log"
    command = ["nginx", "-p", folder, "-c", folder / "config", "-e", "stderr"]
    with serving(command, NGINX_CONF, folder, log) as (server, port):
        visit(port, 10)
        site.cli("load")
        visit(port, 10)
        # Within one second, nginx would write a first line that the earlier log has too.
        time.sleep(1)
        rotated = log.rename(f"{log}.1")
        server.send_signal(signal.SIGUSR1)
        wait_until(log.exists)
        site.cli("load")
        visit(port, ROUNDS - 20)
    log.with_name("access.log.2.gz").write_bytes(gzip.compress(rotated.read_bytes()))
    rotated.unlink()


def record_nmon(site, _):
    path = site.write("inbox/nmon/site=live/this.nmon", "")
    subprocess.run(["nmon", "-F", path, "-s1", "-c2"], env=os.environ | {"TZ": "UTC"}, check=True)
    wait_until(lambda: "\nDISKWRITE,T0002" in path.read_text() or "\nNET,T0002" in path.read_text())


@pytest.fixture(scope="module")
def site(new_site, tmp_path_factory):
    site = new_site(
        site_timezone="Asia/Kolkata",
        nmon_timezone="UTC",
        default_web_host="kiwix.test",
        indicator_models={"pages_not_found": "web"},
    )
    site.write("seeds/packages.yaml", PACKAGES)
    site.write("models/pages_not_found.sql", OWN_INDICATOR)
    with (site.folder / "seeds/kpis.csv").open("a") as kpis:
        kpis.write("broken_links,pages_not_found,subject_and_detail,20\n")
    for program, record in ("caddy", record_caddy), ("nginx", record_nginx), ("nmon", record_nmon):
        if shutil.which(program):
            record(site, tmp_path_factory.mktemp(program))
    if REAL_DATA.is_dir():
        shutil.copytree(REAL_DATA / "web", site.folder / "inbox/web/site=real")
        for path in (REAL_DATA / "nmon").iterdir():
            site.write(f"inbox/nmon/site={path.name.split('.')[0]}/{path.name}", path.read_bytes())

    def write_log(name, lines):
        site.write(f"inbox/web/site={name}/access.json", "".join(lines))

    homes = ["/content/a_2024-01", "/content/a_2024-06/", "/content/a?lang=en", "/content/b/"]
    write_log("ranks", [caddy("2024-05-01", uri, status=302) for uri in homes])
    write_log("evening", [caddy("2024-05-04 20:30"), caddy("2024-05-04 20:29:59")])
    write_log("weeks", [caddy(time) for time in every("2024-12-29 06:00", 9, days=1)])
    write_log("week53", [caddy(time) for time in every("2020-12-31 06:00", 5, days=1)])
    write_log("future", [caddy("2024-05-01"), caddy("2024-05-02"), caddy("2099-01-01")])
    days = every("2020-06-01", 8, days=1)
    write_log("jump", map(caddy, [*days[:4], datetime(2024, 1, 1), *days[4:]]))
    write_log("old", [caddy("2019-01-01", status=404), *map(caddy, every("2024-05-01", 7, days=1))])
    clock = [*every("2024-01-01 10:00", 3, minutes=10), *every("2024-06-01 10:00", 3, minutes=10)]
    site.write("inbox/nmon/site=jump/box.nmon", nmon(clock))
    site.write("inbox/nmon/site=overlap/1.nmon", nmon(every("2024-05-01 10:00", 7, minutes=10)))
    site.write("inbox/nmon/site=overlap/2.nmon", nmon(every("2024-05-01 10:35", 7, minutes=10)))
    site.summary = site.cli("run")
    return site


def totals(site, name):
    query = "select indicator, sum(value) from usage.fct_indicators where site = ? group by 1"
    return dict(site.query(query, [name]))


def periods(site, name, horizon):
    return site.query(
        """
        select period_label, period_start, is_pending, value from usage.fct_kpis
        where site = ? and horizon = ? and kpi = 'total_pages_opened' order by period_start
        """,
        [name, horizon],
    )


@pytest.mark.parametrize("server", ["caddy", "nginx"])
def test_a_real_server_gives_the_counts_of_the_requests_made(site, server):
    needs(server)
    counts = totals(site, server)
    assert counts["requests"] == len(ROUND) * ROUNDS
    assert counts["pages_opened"] == counts["package_home_visits"] == ROUNDS
    assert site.query(
        "select distinct package, page from usage.rpt_top_pages where site = ?", [server]
    ) == [(WIKI, "A/Café")]


@pytest.mark.parametrize(
    ("name", "log_format"),
    [
        ("caddy", "CADDY"),
        ("nginx", "COMBINED"),
        pytest.param("real", "COMBINED", marks=needs_real_data),
    ],
)
def test_request_totals_agree_with_goaccess(site, name, log_format, tmp_path):
    needs("goaccess"), name == "real" or needs(name)
    text = b"".join(
        gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        for path in (site.folder / f"inbox/web/site={name}").iterdir()
    )
    # GoAccess reads lines of up to 4,096 bytes.
    (tmp_path / "log").write_bytes(text.replace(b"x" * 6000, b""))
    options = [f"--log-format={log_format}", "--no-global-config", "-o", "report.json"]
    subprocess.run(["goaccess", "log", *options], cwd=tmp_path, check=True, capture_output=True)
    theirs = json.loads((tmp_path / "report.json").read_text())["general"]
    rejected = site.value(
        "select sum(lines_rejected) from audit.fct_files where path like ?", [f"%site={name}/%"]
    )
    assert totals(site, name)["requests"] + rejected == theirs["total_requests"]
    assert rejected == (name == "real")


@needs_real_data
def test_real_recordings(site):
    assert site.raw("""
        select site, count(*) from raw.nmon_snapshots inner join raw.nmon_recordings using (file_id)
        where site in ('aixlpar', 'linux_150818_1024', 'pynmon_test') group by 1 order by 1
    """) == [("aixlpar", 187), ("linux_150818_1024", 48), ("pynmon_test", 120)]
    # From 10:24:26 to 10:47:56.
    assert totals(site, "linux_150818_1024")["uptime_minutes"] == 24
    assert site.query("""
        select line_number from audit.fct_rejected_lines where path like '%.gz'
    """) == [(8899,)]


def test_a_recording_of_this_machine(site):
    needs("nmon")
    counts = totals(site, "live")
    assert counts["uptime_minutes"] in (1, 2)
    assert 0 < counts["memory_free_mb_seconds"] < counts["memory_total_mb_seconds"]


def test_no_file_holds_a_visitor(site):
    site.cli("export", "indicators", "--out", site.folder / "export.csv")
    assert files_holding(site, ADDRESS, "127.0.0.1", AGENT, "2001:db8", "Mozilla/5.0") == []


def test_unlisted_zims_are_ranked_by_home_visits(site):
    assert site.query("""
        select rank, package, home_visits from usage.rpt_top_packages
        where site = 'ranks' and horizon = 'day' order by rank
    """) == [(1, "a", 3), (2, "b", 1)]


def test_hours_follow_the_sites_clock(site):
    assert site.query("""
        select hour_started_at, year, month, day, day_of_week, hour from usage.fct_indicators
        where site = 'evening' and indicator = 'pages_opened' order by 1
    """) == [
        (datetime(2024, 5, 4, 19, 30), 2024, 5, 5, 1, 1),
        (datetime(2024, 5, 4, 20, 30), 2024, 5, 5, 1, 2),
    ]
    assert periods(site, "evening", "day") == [("2024-05-05", date(2024, 5, 5), True, 2)]


def test_iso_weeks_at_new_year(site):
    assert periods(site, "weeks", "week") == [
        ("2024 W52", date(2024, 12, 23), False, 1),
        ("2025 W01", date(2024, 12, 30), False, 7),
        ("2025 W02", date(2025, 1, 6), True, 1),
    ]
    assert periods(site, "week53", "week") == [
        ("2020 W53", date(2020, 12, 28), False, 4),
        ("2021 W01", date(2021, 1, 4), True, 1),
    ]
    assert [row[2:] for row in periods(site, "weeks", "year")] == [(False, 3), (True, 6)]
    assert len(periods(site, "weeks", "day")) == 7


def test_a_future_time_moves_no_window(site):
    assert [row[2] for row in periods(site, "future", "day")] == [False, True]


def test_a_clock_jump_is_reported_and_neither_purges_nor_invents_uptime(site):
    counts = totals(site, "jump")
    assert counts["requests"] == 9
    assert counts["uptime_minutes"] == 21 + 31
    assert site.query("select feed from audit.fct_clock_jumps where site = 'jump' order by 1") == [
        ("nmon",),
        ("web",),
    ]
    assert "the clock was wrong" in site.summary
    assert site.query("""
        select period_label, requests from usage.rpt_usage
        where site = 'jump' and horizon = 'week' order by 1
    """) == [("2023 W50", 0), ("2023 W51", 0), ("2023 W52", 0), ("2024 W01", 1)]


def test_overlapping_recordings_count_once(site):
    # From 10:00 to 11:35 UTC, and a second for each first snapshot.
    assert site.query("""
        select uptime_minutes, mean_cpu_busy_percent, network_read_kb from usage.rpt_uptime
        where site = 'overlap' and horizon = 'day'
    """) == [(96, 10, 2 * (95 * 60 + 2))]


def test_an_unusable_package_is_named(site):
    assert "Entry 3 of seeds/packages.yaml (Nowhere) is skipped: it has no url" in site.summary


def test_an_own_indicator_is_ranked_and_survives_the_purge(site):
    assert "pages_not_found" not in totals(site, "old")
    assert site.query("""
        select kpi, period_label, detail, value from usage.fct_kpis
        where site = 'old' and kpi in ('broken_links', 'total_pages_not_found') order by 1
    """) == [
        ("broken_links", "2019", "/content/wiki/A/Moon", 1),
        ("total_pages_not_found", "2019", "", 1),
    ]

"""Web logs as far as the raw tables, which needs no dbt."""

import gzip
import json
import random
from datetime import datetime
from itertools import permutations

import pytest

from copresence.database import connect_without_disk
from usage_logs import (
    ADDRESS,
    AGENT,
    caddy,
    combined,
    damaged,
    every,
    files_holding,
    line_counts,
    nmon,
)

LINES = [caddy(time, f"/{n}") for n, time in enumerate(every("2024-05-01", 30, minutes=7))]
STARTING = '{"level":"info","ts":1714521600.5,"msg":"serving initial configuration"}\n'


def paths(site):
    return sorted(path for (path,) in site.raw("select path from raw.web_requests"))


def first(count):
    return sorted(f"/{n}" for n in range(count))


def test_every_caddy_time_format_and_version(new_site):
    times = [
        *(1700000000.25, 1700000000, 1700000000250.0, 1700000000250000000),
        *("2023-11-14T22:13:20.250Z", "2023-11-14T23:13:20.250+0100", "2023-11-14T23:13:20+01:00"),
        *("2023-11-14T22:13:20.999999999Z", "14/Nov/2023:17:13:20 -0500"),
        *("2023/11/14 22:13:20", "2023/11/14 22:13:20.250", "2023/11/14 22:13:20.250000001"),
    ]
    lines = [caddy("2024-01-01", ts=ts) for ts in times]
    lines += [
        caddy("2023-11-14 22:13:20", request={"remote_addr": f"{ADDRESS}:4711"}),
        caddy("2023-11-14 22:13:20", status=404, level="error"),
        caddy("2023-11-14 22:13:20", msg="NOP"),
    ]
    site = new_site()
    site.write("inbox/web/access.json", "".join(lines))
    site.cli("load")
    assert site.raw("""
        select logged_at, has_no_zone, status, count(*) from raw.web_requests
        group by all order by all
    """) == [
        (datetime(2023, 11, 14, 22, 13, 20), *rest)
        for rest in [(False, 0, 1), (False, 200, 10), (False, 404, 1), (True, 200, 3)]
    ]


def test_other_lines_are_skipped_and_broken_ones_rejected(new_site):
    site = new_site()
    lines = [
        *[STARTING] * 10,
        LINES[0],
        caddy("2024-05-01", logger="http.log.error", msg="dial failed", status=502),
        caddy("2024-05-01", logger="http.handlers.reverse_proxy", msg="upstream roundtrip"),
        LINES[1][:-30] + "\n",
        "[1]\n",
        caddy("2099-01-01"),
        caddy("1970-01-02"),
        caddy("2024-05-01", ts="yesterday"),
        caddy("2024-05-01", status=None),
    ]
    site.write("inbox/web/access.json", "".join(lines))
    site.cli("load")
    assert line_counts(site) == (19, 1, 12, 6)
    assert site.raw("select line_number, reason from raw.rejected_lines order by 1") == [
        (14, "the line is not a JSON object"),
        (15, "the line is not a JSON object"),
        (16, "the time is in the future"),
        (17, "the time is before 2000-01-01"),
        (18, "the time is missing or cannot be read"),
        (19, "the status is missing or cannot be read"),
    ]
    assert files_holding(site, ADDRESS, AGENT) == []


def test_common_and_combined_lines(new_site):
    at = "2024-05-01 12:00"
    lines = [
        combined(at, "GET /plain?who=me HTTP/1.1", zone="+0530"),
        combined(at, "HEAD /common HTTP/1.0", 404).split(' "-"')[0] + "\n",
        combined(at, "GET /forwarded HTTP/2.0").rstrip() + f' "{ADDRESS}" 0.003\n',
        "Wiki.test:443 " + combined(at, "GET /virtual HTTP/1.1"),
        "2001:db8::77, " + combined(at, "GET /proxied HTTP/1.1"),
        combined(at, "GET http://me:pw@far.test/absolute?q HTTP/1.1"),
        combined(at, r"GET /caf\xC3\xA9 \"x\" HTTP/1.1"),
        combined(at, "GET /old"),
        combined(at, "GET /named HTTP/1.1").replace("- - [", "- a name ["),
        combined(at, "-", 408),
        combined(at, r"\x16\x03\x01", 400),
        "  \n",
        combined(at)[:-9] + "\n",
    ]
    site = new_site()
    site.write("inbox/web/access.log", "".join(lines))
    site.cli("load")
    assert line_counts(site) == (13, 9, 3, 1)
    assert set(
        site.raw("select host, method, path, status, hour(logged_at) from raw.web_requests")
    ) == {
        (None, "GET", "/plain", 200, 6),
        (None, "HEAD", "/common", 404, 12),
        (None, "GET", "/forwarded", 200, 12),
        ("Wiki.test:443", "GET", "/virtual", 200, 12),
        (None, "GET", "/proxied", 200, 12),
        ("far.test", "GET", "/absolute", 200, 12),
        (None, "GET", "/caf%C3%A9 %22x%22", 200, 12),
        (None, "GET", "/old", 200, 12),
        (None, "GET", "/named", 200, 12),
    }
    assert files_holding(site, ADDRESS, AGENT, "2001:db8", "who=me") == []


@pytest.mark.parametrize("lines", [LINES, [combined("2024-05-01", f"GET /{n}") for n in range(30)]])
def test_a_live_log_counts_once_and_keeps_one_ledger_entry(new_site, lines):
    site = new_site()
    for count in (2, 3, 8):
        site.write("inbox/web/access.log", "".join(lines[:count]) + lines[count][:-12])
        site.cli("load")
        assert paths(site) == first(count)
    site.write("inbox/web/access.log.1.gz", gzip.compress("".join(lines[:10]).encode()))
    site.write("inbox/web/access.log", "".join(lines[10:12]))
    assert "loaded 4 lines" in site.cli("load")
    assert paths(site) == first(12)
    assert site.raw("select path, lines_read, lines_loaded from raw.files order by 1") == [
        ("inbox/web/access.log", 2, 2),
        ("inbox/web/access.log.1.gz", 10, 10),
    ]
    sizes = "select (select count(*) from raw.paths), count(*), sum(row_count) from raw.file_spans"
    assert site.raw(sizes) == [(2, 2, 12)]


def test_a_log_that_starts_empty_or_lacks_its_last_line_end(new_site):
    site = new_site()
    for text, count in ("", 0), (LINES[0][:50], 0), (LINES[0][:-1], 1), ("".join(LINES[:2]), 2):
        site.write("inbox/web/access.json", text)
        site.cli("load")
        assert paths(site) == first(count)
    assert line_counts(site) == (2, 2, 0, 0)


@pytest.mark.parametrize("fields", [10, 12])
def test_a_log_that_was_first_seen_cut_anywhere_counts_once(new_site, fields):
    requests = (combined("2024-05-01", f"GET /{n} HTTP/1.1") for n in range(2))
    text = "".join(" ".join(line.split(" ", 11)[:fields]).rstrip() + "\n" for line in requests)
    site, cuts = new_site(), range(len(text))
    for is_whole in (False, True):
        for cut in cuts:
            site.write(f"inbox/web/site={cut}/access.log", text if is_whole else text[:cut])
        site.cli("load")
    assert paths(site) == sorted(first(2) * len(cuts))


@pytest.mark.parametrize("in_one_load", [True, False])
def test_each_line_counts_once_whichever_copy_comes_first(new_site, in_one_load):
    lines = [*LINES[:4], "broken\n", *LINES[4:]]
    copies = [
        "".join(lines[:1]).encode(),
        "".join(lines[:30]).replace("\n", "\r\n").encode() + lines[30][:-9].encode(),
        gzip.compress("".join(lines).encode()),
    ]
    site = new_site()
    for turn in range(3):
        for number, order in enumerate(permutations(copies)):
            site.write(f"inbox/web/site={number}/{turn}.log", order[turn])
        if turn == 2 or not in_one_load:
            site.cli("load")
    assert paths(site) == sorted(first(30) * 6)
    assert site.raw("select distinct lines_read, lines_loaded, lines_rejected from raw.files") == [
        (31, 30, 1)
    ]
    assert site.raw("select line_number from raw.rejected_lines") == [(5,)] * 6


def test_identical_lines_and_identical_start_up_messages(new_site):
    site = new_site()
    site.write("inbox/web/a.json", STARTING + LINES[0] * 3)
    site.write("inbox/web/b.json", STARTING + LINES[1])
    site.cli("load")
    assert paths(site) == ["/0", "/0", "/0", "/1"]


def test_two_logs_with_one_first_request_are_not_merged_in_silence(new_site):
    site = new_site()
    site.write("inbox/web/a.json", LINES[0] + LINES[1])
    site.write("inbox/web/b.json", LINES[0] + LINES[2] + LINES[3])
    assert "Refused inbox/web/b.json: it begins with the same" in site.cli("load", exit_code=1)
    assert paths(site) == first(2)


def test_bad_new_lines_leave_the_earlier_ones(new_site):
    site = new_site()
    for text in (LINES[0], LINES[0] + "garbage\n" * 5):
        site.write("inbox/web/access.json", text)
        site.cli("load")
    assert line_counts(site) == (6, 1, 0, 5)


def test_unload_takes_the_log_that_has_the_name_now(new_site):
    site = new_site()
    live = site.write("inbox/web/access.log", "".join(LINES[:3]))
    site.cli("load")
    site.write("inbox/web/access.log", "".join(LINES[3:5]))
    site.cli("load")
    site.cli("unload", live)
    site.write("inbox/web/access.log", "".join(LINES[3:6]))
    site.cli("load")
    assert paths(site) == first(3)
    site.cli("load", live)
    assert paths(site) == first(6)
    ((key,),) = site.raw("select arg_min(file_key, file_id) from raw.files")
    site.cli("unload", key)
    assert paths(site) == ["/3", "/4", "/5"]


@pytest.mark.parametrize(
    ("line", "name"),
    [
        (f"#Fields: date time c-ip\n2024-05-01 10:00:00 {ADDRESS}", "W3C"),
        ("2024/05/01 10:00:00.123\tINFO\thttp.log.access\thandled request\t{}", "console format"),
        (f"2024/05/01 10:00:00 [error] 7#7: open() failed, client: {ADDRESS}", "nginx error log"),
        (f"1714557600.123    12 {ADDRESS} TCP_MISS/200 5 GET http://a.test/", "Squid"),
        (json.dumps({"ClientAddr": ADDRESS, "msg": ""}), "not Caddy's"),
        ("AAA,progname,nmon", "inbox/nmon"),
        (f"visitor,page\n{ADDRESS},/", "neither"),
    ],
)
def test_an_unsupported_format_is_refused_by_name(new_site, line, name):
    site = new_site()
    site.write("inbox/web/good.json", LINES[0])
    site.write("inbox/web/error.log.1", "passed over, as it lies beside every access log\n")
    for repeats in (1, 2):
        site.write("inbox/web/other.log", f"{line}\n" * repeats)
        output = site.cli("load", exit_code=1)
        assert "Refused inbox/web/other.log" in output and name in output
    assert ADDRESS not in output
    assert site.raw("select status from raw.files order by 1") == [("loaded",), ("refused",)]


@pytest.mark.parametrize("line", [LINES[0], combined("2024-05-01")])
def test_damaged_lines_reconcile_and_leave_no_visitor(new_site, line):
    rng = random.Random(5)
    lines = [damaged(rng, line) if n % 3 == 2 else line.encode() for n in range(3000)]
    site = new_site()
    site.write("inbox/web/access.log", b"".join(lines))
    site.cli("load")
    read, loaded, skipped, rejected = line_counts(site)
    assert read == 3000 == loaded + skipped + rejected
    assert loaded == len(paths(site)) >= 2000
    assert rejected == len(site.raw("from raw.rejected_lines")) > 200
    assert files_holding(site, ADDRESS, AGENT) == []


def test_the_engine_that_sees_whole_lines_cannot_spill(monkeypatch, tmp_path):
    monkeypatch.setenv("COPRESENCE_SPILL_DIR", str(tmp_path / "spill"))
    monkeypatch.setenv("COPRESENCE_MEMORY_LIMIT", "20MB")
    with connect_without_disk() as connection, pytest.raises(Exception, match="Out of Memory"):
        connection.execute(
            "create table lines as select repeat('x', 999) || n from range(99999) r(n)"
        )
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "line",
    [
        caddy("2024-05-01", "/a?q=typed"),
        combined("2024-05-01", "GET /a?q=typed HTTP/1.1"),
        combined("2024-05-01", "GET http://typed@far.test/a HTTP/1.1"),
        combined("2024-05-01", f"PROXY TCP4 {ADDRESS} 10.0.0.1 4711 80", 400),
        STARTING.replace("serving", f"handshake error from {ADDRESS}"),
    ],
)
def test_no_stored_hash_depends_on_a_visitor(new_site, line):
    text, stored = f"{line}broken {ADDRESS}\n{line}", []
    other = text.replace(ADDRESS, "10.1.2.3").replace(AGENT, "b").replace("typed", "else")
    for content in (text, other):
        site = new_site()
        site.write("inbox/web/access.log", content)
        site.cli("load")
        stored.append(site.raw("select file_key, web_logs from raw.files, raw.web_logs"))
    assert stored[0] == stored[1] != []
    assert files_holding(site, "10.1.2.3") == []


def test_any_http_version_and_targets_that_only_start_like_a_url(new_site):
    site = new_site()
    requests = ["GET /a.png HTTP/2", "GET /b.png HTTP/3", "CONNECT httpbin.org:443 HTTP/1.1"]
    requests += ["GET HTTP://far.test/c HTTP/1.1", "GET http:///d HTTP/1.1"]
    site.write("inbox/web/access.log", "".join(combined("2024-05-01", each) for each in requests))
    site.cli("load")
    assert site.raw("select host, path from raw.web_requests order by path") == [
        *[(None, "/a.png"), (None, "/b.png"), ("far.test", "/c")],
        *[(None, "/d"), (None, "httpbin.org:443")],
    ]


def test_a_log_that_comes_back_through_a_short_copy_regains_the_long_one(new_site):
    site = new_site()
    short = site.write("inbox/web/short.log", "".join(LINES[:2]))
    site.write("inbox/web/long.log", "".join(LINES[:5]))
    site.cli("load")
    site.cli("unload", short)
    site.cli("load", short)
    site.cli("load")
    assert paths(site) == first(5)
    assert "No new files" in site.cli("load")


def test_a_clock_that_goes_wrong_costs_a_log_only_those_lines(new_site):
    site, good = new_site(), "".join(LINES[:3])
    site.write("inbox/web/site=stepwise/access.log", good)
    site.cli("load")
    for name in ("stepwise", "fresh"):
        site.write(f"inbox/web/site={name}/access.log", good + caddy("1970-01-02") * 4)
    site.cli("load")
    assert site.raw("select lines_loaded, lines_rejected from raw.files") == [(3, 4)] * 2


@pytest.mark.parametrize(
    ("feed", "copies"),
    [
        ("web", [LINES[0], LINES[0] + LINES[1]]),
        ("nmon", [nmon(every("2024-05-01", count, minutes=10)) for count in (2, 3)]),
    ],
)
def test_a_logs_version_outlasts_growth_but_not_a_reload(new_site, feed, copies):
    site, versions = new_site(), []
    for text in copies:
        log = site.write(f"inbox/{feed}/log", text)
        site.cli("load")
        versions += site.raw("select first_loaded_at from raw.files")
    site.cli("unload", log)
    site.cli("load", log)
    versions += site.raw("select first_loaded_at from raw.files")
    assert versions[0] == versions[1] != versions[2]

    site.write(f"inbox/{feed}/site=test/log", text)
    assert "site=test is named after this site" in site.cli("load", exit_code=1)
    assert site.raw("select count(*) from raw.files where status = 'loaded'") == [(1,)]

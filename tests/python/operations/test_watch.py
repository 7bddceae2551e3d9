"""The schedule, backlogs, and files that are still being written."""

import gzip
import os
import signal
import subprocess
import sys
import time

import pytest

from copresence import run
from copresence.site import Site
from copresence.watch import turns
from pulls import session, text

ANN = text(session("ann", "aa", "LIB-1-a", "03 10:00", "03 11:00"))
REQUEST = '192.0.2.1 - - [03/Mar/2025:10:00:00 +0000] "GET /a HTTP/1.1" 200 5 "-" "Browser"\n'


def age(path, seconds):
    os.utime(path, (time.time() - seconds,) * 2)


@pytest.mark.parametrize(
    ("start", "durations", "expected"),
    [
        (100, [5, 5, 5], [(100, 230), (360, 330), (720, 330)]),
        (335, [5], [(360, 330)]),
        (0, [400, 5, 5], [(0, 330), (400, 290), (720, 330)]),
        (0, [695, 5], [(0, 330), (720, 330)]),
        (0, [3700, 5, 5], [(0, 330), (3700, 230), (3960, 330)]),
        (3600, [-1000, 5, 5], [(3600, 330), (2600, 250), (2880, 330)]),
    ],
    ids=["aligned", "started late", "overrun", "expired", "not queued", "clock set back"],
)
def test_each_block_has_at_most_one_run(start, durations, expected):
    clock, started = [start], []
    schedule = turns(360, now=lambda: sum(clock), sleep=clock.append)
    for duration in durations:
        remaining = next(schedule)
        started.append((sum(clock), round(remaining)))
        clock.append(duration)
    assert started == expected


def test_watch_waits_its_turn_publishes_and_stops_on_sigterm(new_site):
    site = new_site(built=True)
    command = [sys.executable, "-m", "copresence", "watch", "--every=0.05", "--site", site.folder]

    def read_until(words):
        assert any(words in line for line in watch.stdout)

    with Site(site.folder).lock():
        watch = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        read_until("This run has expired")
    try:
        read_until("is up to date")
        age(site.write("inbox/wifi/.a", ANN), 60)
        (site.folder / "inbox/wifi/.a").rename(site.folder / "inbox/wifi/a.tsv")
        read_until("wifi: loaded 12 lines")
    finally:
        watch.send_signal(signal.SIGTERM)
        rest, _ = watch.communicate()
    assert watch.returncode == 0
    assert rest.endswith("Stopped.\n")
    site.cli("run")  # Nothing is left to do, unless this machine outlasted the run's grace.
    assert site.query("select username from wifi.rpt_sessions") == [("ann",)]


@pytest.fixture
def site(new_site, monkeypatch):
    """Its runs build nothing, and note how many files each build would have seen."""
    site = new_site()
    site.builds = []
    count = "select count(*) from raw.files"
    monkeypatch.setattr(
        run, "build_and_publish", lambda *_, **__: site.builds.extend(*site.raw(count))
    )
    return site


def test_a_backlog_is_published_in_batches_oldest_first(site):
    for number in range(5):
        lines = ANN.replace("ann", f"u{number}") * 800  # Between half a megabyte and one.
        age(site.write(f"inbox/wifi/{number}.tsv.gz", gzip.compress(lines.encode())), 10 * number)
    assert "Left 3 files for the next batch" in site.cli("run", "--batch-mb=1")
    assert site.builds == [2, 4, 5]
    assert site.raw("select string_agg(path[12], '' order by file_id) from raw.files") == [
        ("43210",)
    ]


def test_a_file_has_to_settle_but_a_live_log_does_not(site):
    pull = site.write("inbox/wifi/a.tsv", ANN)
    site.write("inbox/web/access.log", REQUEST)
    site.write("inbox/web/access.log.1.gz", gzip.compress(REQUEST.encode())[:-9])
    assert "Left 2 files for the next run" in site.cli("run", "--settle=600")
    assert site.raw("select path from raw.files") == [("inbox/web/access.log",)]
    age(pull, -7200)  # A writer's clock that is far ahead must not keep its file waiting.
    assert "wifi: loaded 12 lines" in site.cli("run", "--settle=600")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells that a file is open")
def test_plain_run_leaves_a_file_whose_writer_has_paused_inside_a_number(site):
    path = site.folder / "inbox/wifi/a.tsv"
    with path.open("w") as writer:
        writer.write(ANN[:-2])  # The last signal would read as -6, not -60.
        writer.flush()
        age(path, 120)
        assert "Left 1 file for the next run" in site.cli("run")
        writer.write(ANN[-2:])
    site.cli("run")
    assert site.raw("select distinct unnest(lines).rssi from raw.wifi_sessions") == [(-60,)]


def test_a_folder_that_cannot_be_listed_holds_up_no_other_feed(site):
    site.write("inbox/web/access.log", REQUEST)
    (site.folder / "inbox/wifi/loop").symlink_to("loop")
    assert "inbox/wifi cannot be listed" in site.cli("run", exit_code=1)
    assert site.builds == [1]

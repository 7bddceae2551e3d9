"""SIGKILL and a full disk: the published file stays whole, and the next run makes up for it."""

import os
import random
import resource
import shutil
import signal
import subprocess
import sys
import time
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest

from copresence.simulate import Campus, simulate
from pulls import session, text
from sites import SiteUnderTest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="finds dbt through /proc")

PHASES = ("start", "load", "build", "publish", "end")
# Pairs of figures that different tables hold, and that one build makes equal.
AGREEMENTS = """
    select
        (select count(*) from wifi.fct_sessions),
        (select coalesce(sum(session_count), 0) from wifi.dim_days),
        (select coalesce(sum(row_count), 0) from phones.fct_phone_days),
        (select coalesce(sum(row_count), 0) from phones.fct_phone_hours),
        (select coalesce(sum(lines_rejected), 0) from audit.fct_files),
        (select count(*) from audit.fct_rejected_lines),
        (select count(*) from audit.publication),
        1
"""


def command(site, name):
    return [sys.executable, "-m", "copresence", name, "--site", site.folder]


def is_alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def stamp(path):
    return path.exists() and (path.stat().st_ino, path.stat().st_mtime_ns, path.stat().st_size)


class ObservedRun:
    """A run in a process of its own. Every file that it publishes is checked as it appears."""

    def __init__(self, site):
        self.site, self.dbt, self.began = site, None, {"start": time.monotonic()}
        self.record = site.folder / ".copresence/last-run.json"
        self.recorded = stamp(self.record)
        self.published = stamp(site.folder / "published.duckdb")
        self.process = subprocess.Popen(
            command(site, "run"), stdout=subprocess.DEVNULL, start_new_session=True
        )

    @property
    def phase(self):
        return max(self.began, key=PHASES.index)

    def observe(self):
        pid = self.process.pid
        if self.process.poll() is not None:
            phase = "end"
        elif dbt := Path(f"/proc/{pid}/task/{pid}/children").read_text().split():
            phase, self.dbt = "build", int(dbt[0])
        elif self.dbt:
            phase = "publish"
        else:
            phase = "start" if stamp(self.record) == self.recorded else "load"
        self.began.setdefault(phase, time.monotonic())
        if (published := stamp(self.site.folder / "published.duckdb")) != self.published:
            self.published = published
            check_published(self.site)

    def follow(self, phase, seconds=0):
        """Until `seconds` into that phase, or the start of a later one."""
        while PHASES.index(self.phase) < PHASES.index(phase) or (
            self.phase == phase and time.monotonic() < self.began[phase] + seconds
        ):
            time.sleep(0.01)
            self.observe()
        return self

    def kill(self, *, with_dbt):
        """Returns the phase in which it died."""
        phase = self.phase
        if phase != "end":
            (os.killpg if with_dbt else os.kill)(self.process.pid, signal.SIGKILL)
        code = self.process.wait()
        assert code in (0, -signal.SIGKILL)
        self.observe()
        return phase if code else "end"


def check_published(site):
    (figures,) = site.query(AGREEMENTS)
    assert figures[::2] == figures[1::2]


def test_dbt_ends_with_a_killed_run_and_the_next_run_finishes_the_work(new_site):
    site = new_site(built=True)
    site.write("inbox/wifi/a.tsv", text(session("ann", "aa", "LIB-1-a", "03 10:00", "03 11:00")))
    before = stamp(site.folder / "warehouse.duckdb")
    run = ObservedRun(site).follow("build", 0.2)
    assert run.kill(with_dbt=False) == "build"
    while is_alive(run.dbt):
        time.sleep(0.01)
    assert stamp(site.folder / "warehouse.duckdb") == before
    assert "was interrupted" in site.cli("status", "--check", exit_code=3)
    site.cli("run")
    assert site.query("select username from wifi.rpt_sessions") == [("ann",)]


def test_a_load_that_cannot_write_says_so_and_loses_nothing(new_site):
    site = new_site()
    lines = [
        line for n in range(2000) for line in session(f"u{n}", n, "A-1-a", "03 10:00", "03 10:30")
    ]
    site.write("inbox/wifi/a.tsv", text(lines))
    # Writing stops in a seed, in the database's header, among its first tables, and in the rows.
    for limit in (100, 5_000, 13_000, 100_000):
        result = subprocess.run(
            command(site, "load"),
            capture_output=True,
            text=True,
            preexec_fn=lambda n=limit: resource.setrlimit(resource.RLIMIT_FSIZE, (n, n)),
        )
        assert result.returncode == 2, result.stderr
        assert "File too large" in result.stderr
        assert "Traceback" not in result.stderr
    site.cli("load")
    assert site.raw("select sum(len(lines)) from raw.wifi_sessions") == [(len(lines),)]
    assert site.raw("select lines_loaded from raw.files") == [(len(lines),)]


class Twins:
    """Two copies of a site that get the same files of every feed. One is left in peace."""

    def __init__(self, new_site, tmp_path, folder):
        self.calm = new_site()
        simulate(Campus(people=20, days=3), self.calm.folder, truth=False)
        self.store = (self.calm.folder / "inbox").rename(tmp_path / "store")
        self.files = sorted(path for path in self.store.rglob("*") if path.is_file())
        random.Random(0).shuffle(self.files)
        self.calm.cli("run")
        self.troubled = SiteUnderTest(shutil.copytree(self.calm.folder, folder, symlinks=True))

    def deliver(self, count):
        arriving, self.files = self.files[:count], self.files[count:]
        for path in arriving:
            for site in (self.calm, self.troubled):
                site.write(Path("inbox") / path.relative_to(self.store), path.read_bytes())

    def compare(self):
        """Returns how long each phase of the recovery took."""
        run = ObservedRun(self.troubled).follow("end")
        assert run.process.returncode == 0
        self.calm.cli("run")
        assert self.troubled.marts() == self.calm.marts()
        files = "select file_key, status, lines_read, lines_loaded from audit.fct_files order by 1"
        assert self.troubled.query(files) == self.calm.query(files)
        phases = sorted(run.began, key=PHASES.index)
        return {a: run.began[b] - run.began[a] for a, b in pairwise(phases)}


@pytest.mark.slow
def test_fifty_kills_across_load_build_and_publish(new_site, tmp_path):
    twins, chance, kills = Twins(new_site, tmp_path, tmp_path / "site"), random.Random(7), Counter()
    share = len(twins.files) // 50
    twins.deliver(share)
    seconds = twins.compare()
    for stretch in (17, 34, 50):
        while kills.total() < stretch:
            twins.deliver(share)
            phase = chance.choices(["load", "build", "publish"], [5, 4, 2])[0]
            run = ObservedRun(twins.troubled)
            run.follow(phase, chance.uniform(0, 0.8 * seconds.get(phase, 0)))
            if (phase := run.kill(with_dbt=chance.random() < 0.5)) != "end":
                kills[phase] += 1
            check_published(twins.troubled)
        twins.deliver(len(twins.files) if stretch == 50 else share)
        seconds["build"] = twins.compare()["build"]
    print(dict(kills))
    assert min(kills[phase] for phase in ("load", "build", "publish")) >= 3
    assert twins.calm.value("select count(*) from proximity.fct_meetings") > 0


@pytest.fixture
def small_disk(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    mounted = subprocess.run(["mount", "-t", "tmpfs", "-o", "size=300m", "tmpfs", disk])
    if mounted.returncode:
        pytest.skip("this user may not mount a tmpfs")
    yield disk
    subprocess.run(["umount", disk], check=True)


@pytest.mark.slow
def test_a_disk_that_fills_in_load_build_and_publish(new_site, tmp_path, small_disk):
    twins, ballast = Twins(new_site, tmp_path, small_disk / "site"), small_disk / "ballast"
    before = (twins.troubled.folder / "published.duckdb").read_bytes()
    for phase in ("load", "build", "publish"):
        twins.deliver(len(twins.files) // 2)
        run = ObservedRun(twins.troubled).follow(phase)
        run.process.send_signal(signal.SIGSTOP)
        with ballast.open("wb") as file:
            os.posix_fallocate(file.fileno(), 0, shutil.disk_usage(small_disk).free)
        run.process.send_signal(signal.SIGCONT)
        assert run.follow("end").process.returncode in (2, 3)
        assert (twins.troubled.folder / "published.duckdb").read_bytes() == before
        ballast.unlink()
    twins.compare()

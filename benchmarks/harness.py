"""Time commands in processes of their own, and print them side by side."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

BIN = Path(sys.executable).parent
# A process inherits its parent's peak memory, so a small one has to start the command.
_LAUNCHER = """
import resource, subprocess, sys, time
started = time.perf_counter()
code = subprocess.call(sys.argv[1:], stdout=sys.stderr)
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
sys.exit(code)
"""


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_mb: float

    def __add__(self, other: "Cost") -> "Cost":
        return Cost(self.seconds + other.seconds, max(self.peak_mb, other.peak_mb))

    def __sub__(self, other: "Cost") -> "Cost":
        return Cost(self.seconds - other.seconds, self.peak_mb)


def measure(command: Sequence[object], cwd: Path | None = None, **environment: str) -> Cost:
    """Wall time, and the peak memory of the largest process that the command starts."""
    result = subprocess.run(
        [sys.executable, "-c", _LAUNCHER, *map(str, command)],
        cwd=cwd,
        env={**os.environ, **environment},
        capture_output=True,
        text=True,
    )
    if result.returncode:
        sys.exit(f"{command} failed:\n{result.stderr[-3000:]}")
    seconds, peak = map(float, result.stdout.split())
    return Cost(seconds, peak / (1 << 20 if sys.platform == "darwin" else 1 << 10))


def copresence(site: Path, *arguments: object, **environment: str) -> Cost:
    return measure([BIN / "copresence", *arguments], site, **environment)


def dbt(site: Path, *arguments: object) -> Cost:
    return measure([BIN / "dbt", *arguments], site)


def scan(*relations: str) -> Cost:
    """A bare DuckDB read of every column of each relation, such as a read_csv(...) call."""
    script = (
        "import duckdb, sys\n"
        "for relation in sys.argv[1:]:\n"
        "    duckdb.sql(f'select max(columns(*)) from {relation}').fetchall()"
    )
    return measure([sys.executable, "-c", script, *relations])


def query(site: Path, sql: str) -> Cost:
    """A new reader opens the published file and fetches the answer."""
    script = (
        "import duckdb, sys; "
        "duckdb.connect('published.duckdb', read_only=True).sql(sys.argv[1]).fetchall()"
    )
    return measure([sys.executable, "-c", script, sql], site)


def publishing(site: Path) -> Cost:
    script = (
        "import pathlib; from copresence import publish, site; "
        "publish.publish(site.Site(pathlib.Path()), compact_first=False)"
    )
    return measure([sys.executable, "-c", script], site)


def new_site(folder: Path, *settings: str) -> Path:
    """An empty site. Fill its seeds, `warm` it, then fill its inbox."""
    shutil.rmtree(folder, ignore_errors=True)
    measure([BIN / "copresence", "init", folder, *(f"--set={each}" for each in settings)])
    return folder


def warm(site: Path) -> Cost:
    """Run while the inbox is empty: dbt's first parse and first build happen once per site."""
    return copresence(site, "run")


def database_mb(site: Path) -> float:
    return sum(path.stat().st_size for path in site.glob("*.duckdb")) / 1e6


def report(label: str, cost: Cost, base: tuple[str, Cost] | None = None, target: str = "") -> None:
    ratio = f"{cost.seconds / base[1].seconds:6.2f}x {base[0]}" if base else ""
    target = f"(target: {target})" if target else ""
    line = f"  {label:<52}{cost.seconds:8.2f} s {cost.peak_mb:7.0f} MB {ratio} {target}"
    print(line.rstrip(), flush=True)

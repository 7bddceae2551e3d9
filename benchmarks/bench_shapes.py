"""The same 4M Wi-Fi lines in four shapes, and whole runs on ten times the input."""

import shutil
from collections.abc import Callable
from itertools import islice
from pathlib import Path

import duckdb
from xopen import xopen

from benchmarks.bench_wifi import campus_site, scan_pulls
from benchmarks.harness import copresence, new_site, report, warm
from copresence.simulate import Campus, wifi


def _one_file(files: list[Path], inbox: Path) -> None:
    with (inbox / "all.tsv").open("wb") as whole:
        for file in files:
            whole.write(file.read_bytes())


def _gzip(files: list[Path], inbox: Path) -> None:
    for file in files:
        with xopen(inbox / f"{file.name}.gz", "wb", compresslevel=1) as packed:
            packed.write(file.read_bytes())


def _tiny_files(files: list[Path], inbox: Path) -> None:
    for file in files:
        with file.open("rb") as lines:
            for number, piece in enumerate(iter(lambda: b"".join(islice(lines, 40)), b"")):
                (inbox / f"{file.stem}-{number:06}.tsv").write_bytes(piece)


def _chatty_pair(site: Path, sightings: int) -> None:
    """Two phones that see each other in turn for a week, in meetings of ten minutes."""
    step_ms = 7 * 86_400_000 * 2 // 3 // sightings
    duckdb.sql(f"""
        copy (
            select 1740960000000 + elapsed + elapsed // 600000 * 300001 as timestamp,
                'phone' || range % 2 as receiver, 'phone' || (1 - range % 2) as sender,
                -50 as rssi
            from (select range, range * {step_ms} as elapsed from range({sightings}))
        ) to '{site}/inbox/bluetooth/pair.csv'
    """)


def run(folder: Path, scale: float) -> None:
    campus = Campus(people=round(1280 * scale))
    daily = new_site(folder / "daily")
    wifi.write(campus, daily, truth=False)
    files = sorted((daily / "inbox/wifi").iterdir())
    report(
        "load, daily files", copresence(daily, "load"), ("scan", scan_pulls(daily / "inbox/wifi/*"))
    )

    shapes: dict[str, Callable[[list[Path], Path], None]] = {
        "one file": _one_file,
        "gzip": _gzip,
        "100,000 files": _tiny_files,
    }
    for label, reshape in shapes.items():
        site = new_site(folder / "reshaped")
        reshape(files, site / "inbox/wifi")
        bare = scan_pulls(site / "inbox/wifi/*")
        report(f"load, {label}", copresence(site, "load"), ("scan", bare))
    report("load, 100,000 known files", copresence(site, "load"))
    shutil.rmtree(site)

    costs = []
    for people in (round(645 * scale), round(6450 * scale)):
        site = campus_site(folder / "scaled", Campus(people=people))
        wifi.write(Campus(people=people), site, truth=False)
        costs.append(copresence(site, "run", COPRESENCE_MEMORY_LIMIT="2GB"))
    report("whole run, 2M lines, 2 GB memory setting", costs[0])
    report("whole run, 20M lines, 2 GB memory setting", costs[1], ("2M lines", costs[0]), "11x")

    costs = []
    for sightings in (round(1e6 * scale), round(10e6 * scale)):
        warm(site := new_site(folder / "pair"))
        _chatty_pair(site, sightings)
        costs.append(copresence(site, "run", COPRESENCE_MEMORY_LIMIT="2GB"))
    report("whole run, one pair, 1M sightings", costs[0])
    report("whole run, one pair, 10M sightings", costs[1], ("1M sightings", costs[0]), "11x")

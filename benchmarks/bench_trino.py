"""The same runs on DuckDB and on one Trino node. Needs `make .trino/installed`."""

import os
import shutil
from pathlib import Path

from benchmarks.bench_phones import ROWS_PER_UPLOAD, write_uploads
from benchmarks.harness import Cost, copresence, new_site, report
from benchmarks.trino_cluster import running_cluster
from copresence.simulate import Campus, seeds, wifi

ONLY_WHEN_NAMED = True


def run(folder: Path, scale: float) -> None:
    campus = Campus(people=round(8000 * scale), days=4, holidays=(), outage_days=())
    source = new_site(folder / "source")
    wifi.write(campus, source, file_minutes=60, truth=False)
    write_uploads(source, range(round(4000 * scale)), ROWS_PER_UPLOAD)
    hours = sorted((source / "inbox/wifi").iterdir())
    uploads = sorted(source.glob("inbox/phones/**/*.csv"), key=lambda path: path.name)
    # The first step of each feed warms the JVM. The second is so small that it costs what any does.
    steps = {
        "Wi-Fi": [hours[:4], hours[4:5], hours[5:]],
        "phones": [uploads[:50], uploads[50:51], uploads[51:]],
    }
    sites = {name: new_site(folder / name, "trino_storage=landed") for name in ("duckdb", "trino")}
    with running_cluster(folder / "cluster", ["bench"], workers=0, is_tiny=False) as cluster:
        os.environ.update(cluster.environment("bench"))
        for target, site in sites.items():
            seeds.write(campus, site)
            report(f"{target}: first run, empty", copresence(site, "run", "--target", target))
            for feed, batches in steps.items():
                _, small, large = (_run_with(files, source, site) for files in batches)
                lines = sum(path.read_bytes().count(b"\n") for path in batches[2])
                report(f"{target}: {feed}, one small file", small)
                report(f"{target}: {feed}, {lines:,} lines", large)
                each = (large - small).seconds / lines * 1e6
                print(f"  {target}: {feed}, {each:.1f} s for each million lines", flush=True)


def _run_with(files: list[Path], source: Path, site: Path) -> Cost:
    for file in files:
        (site / file.relative_to(source)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(file, site / file.relative_to(source))
    return copresence(site, "run")

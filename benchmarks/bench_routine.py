"""Routine runs on 10 and on 100 days of 1,000 simulated people, and the idle commands."""

import shutil
from pathlib import Path

from benchmarks.bench_wifi import campus_site
from benchmarks.harness import Cost, copresence, dbt, publishing, report
from copresence.simulate import Campus, wifi


def _fastest(costs: list[Cost]) -> Cost:
    return min(costs, key=lambda cost: cost.seconds)


def _routine_runs(folder: Path, people: int, days: int) -> tuple[Path, dict[str, Cost]]:
    campus = Campus(people=people, days=days, holidays=(), outage_days=())
    site = campus_site(folder / f"{days}-days", campus)
    wifi.write(campus, site, file_minutes=60, truth=False)
    files = sorted((site / "inbox/wifi").iterdir())
    last = 24 * (days - 1) + 12
    held_back = {"one new hour": files[last : last + 2], "one late file": files[58:60]}
    for file in files[last + 2 :]:
        file.unlink()
    for file in (file for pair in held_back.values() for file in pair):
        shutil.move(file, site)
    copresence(site, "run")

    costs = {}
    for label, pair in held_back.items():
        runs = []
        for file in pair:
            shutil.move(site / file.name, file)
            runs.append(copresence(site, "run"))
        costs[label] = _fastest(runs)
    return site, costs


def run(folder: Path, scale: float) -> None:
    _, short = _routine_runs(folder, round(1000 * scale), 10)
    # 13 weeks more, so that both histories end on the same day of the week.
    site, long = _routine_runs(folder, round(1000 * scale), 101)
    parse = ("parse", _fastest([dbt(site, "parse") for _ in range(3)]))
    report("bare dbt parse", parse[1])
    for label, cost in long.items():
        report(f"{label}, 10 days", short[label], parse)
        report(f"{label}, 100 days", cost, parse, "3x")
        report(f"{label}, 100 days", cost, ("10 days", short[label]), "1.3x")
    for command in ("run", "status", "--help"):
        cost = _fastest([copresence(site, command) for _ in range(3)])
        report(f"{command}, with nothing new", cost, parse, "0.33x")
    report("the publishing copy alone, 100 days", publishing(site))

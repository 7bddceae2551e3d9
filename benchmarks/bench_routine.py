"""Each feed's routine runs on 10 and on 101 simulated days, and the idle commands."""

from collections import defaultdict
from collections.abc import Callable
from itertools import product
from pathlib import Path

from benchmarks.bench_phones import PARTICIPANTS, write_uploads
from benchmarks.harness import Cost, copresence, dbt, new_site, publishing, report
from copresence.simulate import Campus, bluetooth, seeds, web, wifi

# The files that come in together, in order of time. The last two are those of a weekday.
Arrivals = list[list[Path]]


def _campus(people: float, days: int) -> Campus:
    return Campus(round(people), days, holidays=(), outage_days=(), intervention_days=range(0))


def _wifi(site: Path, days: int, scale: float) -> Arrivals:
    """An hour of 1,000 people."""
    campus = _campus(1000 * scale, days)
    seeds.write(campus, site)
    wifi.write(campus, site, file_minutes=60, truth=False)
    files = sorted((site / "inbox/wifi").iterdir())
    afternoon = 24 * (days - 1) + 14
    for file in files[afternoon:]:
        file.unlink()
    return [[file] for file in files[:afternoon]]


def _proximity(site: Path, days: int, scale: float) -> Arrivals:
    """A day of sightings and scans of 300 devices."""
    campus = _campus(300 * scale, days)
    bluetooth.write(campus, site, truth=False, carriers=campus.people)
    return [list(site.glob(f"inbox/*/*_{campus.date_of(day)}.csv")) for day in range(days)]


def _phones(site: Path, days: int, scale: float) -> Arrivals:
    """An hour of 5 phones."""
    write_uploads(site, range(0, 48 * days * PARTICIPANTS, 10), round(500 * scale))
    files = sorted(site.glob("inbox/phones/*/*/accel/*"), key=lambda file: file.name)
    return [files[first : first + 10] for first in range(0, len(files), 10)]


def _web(site: Path, days: int, scale: float) -> Arrivals:
    """A day of 2,000 visits."""
    hotspot = web.Hotspot(round(2000 * scale), 50)
    web.write(_campus(1, days), site, truth=False, hotspot=hotspot)
    return [[file] for file in sorted((site / "inbox/web").iterdir())]


_FEEDS: dict[str, Callable[[Path, int, float], Arrivals]] = {
    "Wi-Fi": _wifi,
    "proximity": _proximity,
    "phones": _phones,
    "web": _web,
}


def _fastest(costs: list[Cost]) -> Cost:
    return min(costs, key=lambda cost: cost.seconds)


def _hold_back(site: Path, arrivals: Arrivals, days: int) -> dict[str, Arrivals]:
    """Builds the site without two arrivals of each kind."""
    third_noon = int(2.5 * len(arrivals) / days)
    held_back = {"new files": arrivals[-2:], "late files": arrivals[third_noon : third_noon + 2]}
    for file in (file for pair in held_back.values() for files in pair for file in files):
        file.rename(f"{file}.part")
    copresence(site, "run")
    return held_back


def _run_with(site: Path, files: list[Path]) -> Cost:
    for file in files:
        Path(f"{file}.part").rename(file)
    return copresence(site, "run")


def run(folder: Path, scale: float) -> None:
    for feed, write in _FEEDS.items():
        # 13 weeks apart, so that both end on the same day of the week.
        sites = {days: new_site(folder / f"{feed}-{days}") for days in (10, 101)}
        held_back = {
            days: _hold_back(site, write(site, days, scale), days) for days, site in sites.items()
        }
        # The sites take turns, so that a slow minute of the machine costs both alike.
        runs = defaultdict(list)
        for label, turn, days in product(("new files", "late files"), range(2), sites):
            runs[label, days].append(_run_with(sites[days], held_back[days][label][turn]))
        copy = {
            days: _fastest([publishing(site) for _ in range(2)]) for days, site in sites.items()
        }
        parse = ("parse", _fastest([dbt(sites[101], "parse") for _ in range(3)]))

        report(f"{feed}: bare dbt parse", parse[1])
        for days in sites:
            report(f"the publishing copy, {days} days", copy[days])
        for label in held_back[101]:
            short, long = (_fastest(runs[label, days]) - copy[days] for days in sites)
            report(f"{label} without that copy, 101 days", long, parse, "3x")
            report(f"{label} without that copy, 101 days", long, ("10 days", short), "1.3x")
        for command in ("run", "status", "--help"):
            cost = _fastest([copresence(sites[101], command) for _ in range(3)])
            report(f"{command}, with nothing new", cost, parse, "0.33x")

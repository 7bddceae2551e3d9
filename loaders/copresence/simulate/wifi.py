"""The Wi-Fi feed: pull files in inbox/wifi."""

from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import pairwise
from pathlib import Path

import numpy as np

from copresence.simulate.access_points import access_points_of
from copresence.simulate.arrays import Ints
from copresence.simulate.campus import Campus
from copresence.simulate.clock import DAY, MINUTE, SECOND
from copresence.simulate.truth import truth_writer
from copresence.simulate.wifi_clients import clients_of
from copresence.simulate.wifi_lines import LineFormatter
from copresence.simulate.wifi_pulls import LoggedSessions, as_logged, pull_times
from copresence.simulate.wifi_sessions import sessions_on
from copresence.simulate.wifi_truth import session_truth

PERSON_PULLS_PER_BATCH = 200_000


def write(campus: Campus, site_dir: Path, *, file_minutes: int = 1440, truth: bool = True) -> None:
    """Write one file per `file_minutes` of each local day, and truth/wifi_sessions.parquet."""
    for _ in write_by_day(campus, site_dir, file_minutes=file_minutes, truth=truth):
        pass


def write_by_day(
    campus: Campus, site_dir: Path, *, file_minutes: int = 1440, truth: bool = True
) -> Iterator[int]:
    """The same, pausing after each day's files."""
    if file_minutes not in range(5, 1441, 5):
        raise ValueError("file_minutes must be a multiple of 5, from 5 to 1440.")
    inbox = site_dir / "inbox" / "wifi"
    inbox.mkdir(parents=True, exist_ok=True)
    clients, access_points, pulls = clients_of(campus), access_points_of(campus), pull_times(campus)
    formatter = LineFormatter(clients, access_points, pulls)
    batch_size = max(1, PERSON_PULLS_PER_BATCH // campus.people)

    carried_over: list[LoggedSessions] = []
    with truth_writer(site_dir, "wifi_sessions") as write_truth:
        for day in range(campus.days):
            new = as_logged(campus, day, sessions_on(campus, clients, day), pulls)
            if truth:
                write_truth(session_truth(new, clients, access_points, pulls))
            logged = LoggedSessions.concatenate(*carried_over, new)
            for in_file in _pulls_by_file(campus, day, pulls, file_minutes):
                with (inbox / _file_name(int(pulls[in_file[-1]]))).open("wb") as file:
                    for first in range(0, len(in_file), batch_size):
                        file.write(formatter.lines(logged, in_file[first : first + batch_size]))
            carried_over = [logged.take(pulls[logged.last_pull] >= campus.instant(day + 1))]
            yield day


def _pulls_by_file(campus: Campus, day: int, pulls: Ints, file_minutes: int) -> Iterator[range]:
    midnight, next_midnight = campus.instant(day), campus.instant(day + 1)
    step = file_minutes * MINUTE
    # A day of 25 hours is still one daily file.
    starts = [midnight] if step == DAY else range(midnight, next_midnight, step)
    bounds = np.unique(np.searchsorted(pulls, [*starts, next_midnight]))
    return (range(first, stop) for first, stop in pairwise(bounds.tolist()))


def _file_name(last_pull: int) -> str:
    # In UTC, because local names would collide when the clocks go back.
    return f"{datetime.fromtimestamp(last_pull // SECOND, UTC):%Y_%m_%d_%H_%M_%S}.tsv"

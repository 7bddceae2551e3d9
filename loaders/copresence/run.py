"""The main job: load, build, test and publish."""

import time
from collections.abc import Callable
from datetime import UTC, datetime

from copresence import last_run
from copresence.build import build_and_publish
from copresence.dbt import head_start
from copresence.errors import ExitCode, exit_code_of
from copresence.ingest.load import load_inbox
from copresence.ingest.pace import AT_ONCE, Pace
from copresence.ingest.report import LoadReport, counted
from copresence.scaffold import follow_installed_package
from copresence.site import Site
from copresence.status import run_summary

Say = Callable[[str], None]


def run(
    site: Site,
    say: Say,
    *,
    full_refresh: bool = False,
    target: str | None = None,
    pace: Pace = AT_ONCE,
    wait_seconds: float = 2,
) -> ExitCode:
    with site.lock(wait_seconds):
        started_at = datetime.now(UTC).replace(tzinfo=None)
        last_run.record(site, started_at)
        try:
            follow_installed_package(site)
            report = _run_batch(site, say, pace, target, full_refresh=full_refresh)
            while report.backlog and report.has_progressed:
                report = _run_batch(site, say, pace, target, full_refresh=False)
        except Exception as error:
            code = exit_code_of(error) or ExitCode.CANNOT_START
            # The lines after the first may quote rows.
            last_run.record(site, started_at, code, str(error).partition("\n")[0])
            raise
        last_run.record(site, started_at, report.exit_code)
    return report.exit_code


def report_load(report: LoadReport, say: Say) -> ExitCode:
    for line in report.summary():
        say(line)
    return report.exit_code


def _run_batch(
    site: Site, say: Say, pace: Pace, target: str | None, *, full_refresh: bool
) -> LoadReport:
    started = time.monotonic()
    with head_start(site) as start_dbt:
        report = load_inbox(site, pace=pace, on_new_files=start_dbt)
        report_load(report, say)
        outcome = build_and_publish(site, full_refresh=full_refresh, target=target)
    if outcome is None:
        say(f"{site.published.name} is up to date.")
    else:
        say(
            f"Built {counted(len(outcome.models), 'table')}, "
            f"passed {counted(outcome.tests, 'test')} "
            f"and published {site.published.name} in {time.monotonic() - started:.1f} s."
        )
        for line in run_summary(site):
            say(line)
    return report

"""The main job: load, build, test and publish."""

import time
from collections.abc import Callable

from copresence.build import build_and_publish
from copresence.errors import ExitCode
from copresence.ingest.load import load_inbox
from copresence.ingest.report import LoadReport, counted
from copresence.scaffold import follow_installed_package
from copresence.site import Site
from copresence.status import run_summary

Say = Callable[[str], None]


def run(site: Site, say: Say, *, full_refresh: bool = False) -> ExitCode:
    started = time.monotonic()
    with site.lock():
        follow_installed_package(site)
        exit_code = report_load(load_inbox(site), say)
        outcome = build_and_publish(site, full_refresh=full_refresh)
    if outcome is None:
        say(f"{site.published.name} is up to date.")
    else:
        say(
            f"Built {counted(outcome.models, 'table')}, passed {counted(outcome.tests, 'test')} "
            f"and published {site.published.name} in {time.monotonic() - started:.1f} s."
        )
        for line in run_summary(site):
            say(line)
    return exit_code


def report_load(report: LoadReport, say: Say) -> ExitCode:
    for line in report.summary():
        say(line)
    return ExitCode.FILES_REFUSED if report.refused else ExitCode.OK

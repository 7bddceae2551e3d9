"""Whether someone has to act, as an exit code and its reasons."""

from datetime import UTC, datetime, timedelta
from typing import Any

from copresence import last_run
from copresence.errors import ExitCode
from copresence.ingest.report import counted
from copresence.site import Site
from copresence.status.section import Section

Problem = tuple[ExitCode, str]


def section(site: Site, overview: dict[str, Any], files: dict[str, Any]) -> Section:
    """Judges the figures of the sections Site and Files. The gravest problem comes first."""
    run = last_run.read(site)
    freshness = _freshness(site, files.get("feeds", []))
    problems = [
        *_run_problems(run, overview),
        *(
            (ExitCode.STALE, f"{feed} has had no new file for {age['age_hours']:,.0f} hours.")
            for feed, age in freshness.items()
            if age["is_stale"]
        ),
        *((ExitCode.FILES_REFUSED, cause) for cause in files.get("unreachable", [])),
    ]
    if refused := files.get("refused"):
        problems.append((ExitCode.FILES_REFUSED, f"Refused {counted(len(refused), 'file')}."))
    elif run and run.exit_code == ExitCode.FILES_REFUSED and not problems:
        problems.append((ExitCode.FILES_REFUSED, "The last run could not load every file."))
    figures = {
        "exit_code": problems[0][0] if problems else ExitCode.OK,
        "last_run": run and run._asdict(),
        "freshness": freshness,
    }
    lines = [f"Last run {run.started_at:%Y-%m-%d %H:%M:%S} UTC."] if run else []
    if not problems:
        lines.append("Nothing needs attention.")
    return Section("Health", figures, lines, warnings=[text for _, text in problems])


def _run_problems(run: last_run.LastRun | None, overview: dict[str, Any]) -> list[Problem]:
    if overview["is_erasing"]:
        return [(ExitCode.BUILD_FAILED, "A `copresence forget` has not finished. A run does that.")]
    if run and run.exit_code is None and not overview["is_busy"]:
        return [(ExitCode.BUILD_FAILED, "The last run was interrupted. The next one finishes it.")]
    if run and run.exit_code and run.error:
        return [(ExitCode(run.exit_code), f"The last run failed: {run.error}")]
    if not overview["published_at"]:
        return [(ExitCode.STALE, "Nothing is published.")]
    return []


def _freshness(site: Site, feeds: list[dict[str, Any]]) -> dict[str, dict[str, Any]]:
    """A feed that has never had a file is absent, not stale."""
    now, freshness = datetime.now(UTC).replace(tzinfo=None), {}
    for feed in feeds:
        if feed["last_loaded_at"]:
            hours = (now - feed["last_loaded_at"]) / timedelta(hours=1)
            limit = site.settings["stale_after_hours"].get(feed["feed"])
            freshness[feed["feed"]] = {
                "age_hours": round(hours, 2),
                "stale_after_hours": limit,
                "is_stale": bool(limit and hours > limit),
            }
    return freshness

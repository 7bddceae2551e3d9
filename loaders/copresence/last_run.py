"""How the latest run ended, for a monitor that did not see it."""

import json
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple

from copresence.errors import ExitCode
from copresence.site import Site


class LastRun(NamedTuple):
    started_at: datetime
    exit_code: int | None  # None while it runs, and for good if it was killed.
    error: str | None


def record(
    site: Site, started_at: datetime, exit_code: ExitCode | None = None, error: str | None = None
) -> None:
    fields = {"started_at": started_at.isoformat(), "exit_code": exit_code, "error": error}
    with suppress(OSError):  # A full disk must not hide the run's own error.
        site.last_run.write_text(json.dumps(fields))


def read(site: Site) -> LastRun | None:
    try:
        fields = json.loads(site.last_run.read_text())
        return LastRun(datetime.fromisoformat(fields.pop("started_at")), **fields)
    except FileNotFoundError:
        return None
    except ValueError:  # Cut short, so the run did not end well.
        written_at = datetime.fromtimestamp(site.last_run.stat().st_mtime, UTC)
        return LastRun(written_at.replace(tzinfo=None), None, None)

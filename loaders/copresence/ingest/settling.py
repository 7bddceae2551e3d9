"""Tell whether a local file is still being written. Half a line could load as a wrong value."""

import signal
import sys
import time
from contextlib import suppress
from pathlib import Path

from copresence.ingest.inbox import Found

# How long a writer may keep a file open without adding to it before it is loaded all the same.
_PAUSE_SECONDS = 60
_PAUSE_IN_A_LINE_SECONDS = 3600


def is_being_written(file: Found, settle_seconds: float, *, looks_whole: bool) -> bool:
    if file.is_remote:  # An object appears whole or not at all.
        return False
    age = abs(time.time() - file.modified_ns / 1e9)  # The writer's clock may be ahead.
    if age < settle_seconds or file.has_changed():
        return True
    pause = _PAUSE_SECONDS if looks_whole else _PAUSE_IN_A_LINE_SECONDS
    return age < pause and _is_open_for_writing(Path(file.location))


def _is_open_for_writing(path: Path) -> bool:
    """Linux refuses a read lease on such a file, and tells that to the file's owner only."""
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError), path.open("rb") as file:
            # A writer who comes during the lease triggers a signal; this one is ignored by default.
            fcntl.fcntl(file, fcntl.F_SETSIG, signal.SIGURG)
            try:
                fcntl.fcntl(file, fcntl.F_SETLEASE, fcntl.F_RDLCK)
            except BlockingIOError:
                return True
    return False

"""Start a run in each block of the clock.

Each run is a process of its own, so it sees changed settings and an upgraded package, gives its
memory back, and cannot take the watcher down.
"""

import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime

from copresence.errors import ExitCode
from copresence.site import Site

# Of 6 minutes, the last 30 seconds.
_CLOSED_SHARE = 1 / 12
_GRACE_SECONDS = 60


class _StopError(BaseException):
    """A signal has asked the watcher to stop."""


def turns(
    block_seconds: float,
    now: Callable[[], float] = time.time,
    sleep: Callable[[float], None] = time.sleep,
) -> Iterator[float]:
    """Wait for each block that can still have its run, and give the seconds until it expires.

    Blocks that pass while the caller works are dropped, not queued.
    """
    last_block = None
    while True:
        block, elapsed = divmod(now(), block_seconds)
        remaining = block_seconds * (1 - _CLOSED_SHARE) - elapsed
        if block != last_block and remaining > 0:
            last_block = block
            yield remaining
        else:
            sleep(block_seconds - elapsed)


def watch(
    site: Site, say: Callable[[str], None], block_seconds: float, run_options: Sequence[str]
) -> None:
    command = [sys.executable, "-P", "-m", "copresence", "run", f"--site={site.folder}"]
    run: subprocess.Popen[bytes] | None = None
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, _stop)
    try:
        say(f"Watching {site.folder}, with a run every {block_seconds / 60:g} minutes.")
        for remaining in turns(block_seconds):
            say(f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S} UTC")
            try:
                run = subprocess.Popen([*command, f"--wait={remaining:.3f}", *run_options])
            except OSError as error:  # Out of memory or processes, which may pass.
                say(f"The run could not start: {error}")
                continue
            if (code := run.wait()) == ExitCode.BUSY:
                say("This run has expired. The next block has its own.")
            elif code:
                say(f"The run ended with code {code}. The next block tries again.")
    except _StopError:
        if run and run.poll() is None:
            say(f"Stopping. The run has {_GRACE_SECONDS} s to finish; signal again to end it now.")
            _finish(run)
    say("Stopped.")


def _stop(*_: object) -> None:
    raise _StopError


def _finish(run: subprocess.Popen[bytes]) -> None:
    """Ending a run loses nothing: the next one takes up what it had not committed."""
    with suppress(subprocess.TimeoutExpired, _StopError):
        run.wait(_GRACE_SECONDS)
    run.kill()
    run.wait()

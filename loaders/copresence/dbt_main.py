"""dbt's command line, as the child process of a run."""

import gc
import json
import os
import sys
import threading


def _await_instructions() -> None:
    """The run sends them once it has loaded, and by then the slow imports are done."""
    import dbt.adapters.duckdb  # noqa: F401

    line = sys.stdin.readline()
    if not line:
        sys.exit(1)
    arguments, is_routine = json.loads(line)
    os.environ["COPRESENCE_ROUTINE"] = "1" if is_routine else ""
    sys.argv[1:] = arguments
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """The run holds the other end of standard input, which closes however that process dies."""
    os.read(0, 1)
    os._exit(1)


if __name__ == "__main__":
    # dbt makes millions of long-lived objects, and the default thresholds rescan them constantly.
    gc.set_threshold(200_000, 50, 100)
    from dbt.cli.main import cli

    if os.environ.get("COPRESENCE_IS_CHILD"):
        _await_instructions()
    gc.freeze()
    try:
        cli(prog_name="dbt")
    finally:
        gc.freeze()  # Spares the last collection, at exit.

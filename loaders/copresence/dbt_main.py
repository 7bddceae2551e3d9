"""dbt's command line, as the child process of a run."""

import gc
import os
import threading


def _end_with_parent() -> None:
    """The run holds the other end of standard input, which closes however that process dies."""
    os.read(0, 1)
    os._exit(1)


if __name__ == "__main__":
    if os.environ.get("COPRESENCE_IS_CHILD"):
        threading.Thread(target=_end_with_parent, daemon=True).start()
    # dbt makes millions of long-lived objects, and the default thresholds rescan them constantly.
    gc.set_threshold(200_000, 50, 100)
    from dbt.cli.main import cli

    gc.freeze()
    try:
        cli(prog_name="dbt")
    finally:
        gc.freeze()  # Spares the last collection, at exit.

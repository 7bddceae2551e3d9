"""dbt's command line, as the child process of a run."""

import gc

if __name__ == "__main__":
    # dbt makes millions of long-lived objects, and the default thresholds rescan them constantly.
    gc.set_threshold(200_000, 50, 100)
    from dbt.cli.main import cli

    cli(prog_name="dbt")

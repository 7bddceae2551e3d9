"""Keep a site going with nobody watching."""

from pathlib import Path

import click

from copresence.commands.options import FOLDER, pace_options, pass_site
from copresence.site import Site


@click.command()
@click.option(
    "--every",
    metavar="MINUTES",
    type=click.FloatRange(min=0.01, max=1440),
    default=6,
    show_default=True,
    help="The length of a block of the clock.",
)
@pace_options(settle=30, batch_mb=2000)
@pass_site
def watch(site: Site, every: float, settle: int, batch_mb: int) -> None:
    """Run every 6 minutes, aligned to the clock, until SIGTERM or Ctrl-C.

    Runs never overlap. One that has not started 30 s before the next block expires.

    Example: copresence watch --site campus
    """
    from copresence.watch import watch

    watch(site, click.echo, every * 60, [f"--settle={settle}", f"--batch-mb={batch_mb}"])


@click.command()
@click.argument("folder", metavar="DIR", type=FOLDER)
@pass_site
def backup(site: Site, folder: Path) -> None:
    """Copy the site, without its inbox, to a new folder. To restore it, copy that back.

    Example: copresence backup /backups/campus-2025-03-31
    """
    from copresence.backup import back_up

    click.echo(f"Copied {back_up(site, folder) / 1e6:,.1f} MB to {folder}, which is itself a site.")

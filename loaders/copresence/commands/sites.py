"""Make a site, fill it, and look after it."""

import math
import sys
from pathlib import Path

import click

from copresence.commands.options import FOLDER, pace_options, pass_site, remember_site, site_folder
from copresence.feeds import FEED_NAMES
from copresence.site import Site


@click.command()
@click.argument("folder", metavar="DIR", type=FOLDER)
@click.option("--set", "assignments", metavar="NAME=VALUE", multiple=True, help="A setting.")
def init(folder: Path, assignments: tuple[str, ...]) -> None:
    """Make a new, empty site.

    Example: copresence init campus --set site_timezone=Asia/Singapore
    """
    from copresence.scaffold import create_site
    from copresence.settings import parse_assignment

    site = create_site(folder, dict(map(parse_assignment, assignments)))
    click.echo(f"Made the site {site.folder}, time zone {site.settings['site_timezone']}.")
    click.echo(f"Put files in {folder}/inbox/<feed>/, then: copresence run --site {folder}")


@click.command()
@click.argument("folder", metavar="[DIR]", type=FOLDER, required=False)
@click.option("--people", type=click.IntRange(min=20), help="How many people to simulate.")
@click.option("--days", type=click.IntRange(min=1), help="How many days to simulate.")
@click.option("--seed", type=click.IntRange(min=0), help="Seed of the random numbers.")
@remember_site
def demo(folder: Path | None, **campus: int | None) -> None:
    """Simulate the example campus, then run.

    Example: copresence demo example
    """
    from copresence import run
    from copresence.demo import prepare_demo
    from copresence.simulate import Campus

    click.echo("Simulating the example campus.")
    size = {name: value for name, value in campus.items() if value is not None}
    site = prepare_demo(folder or site_folder(), Campus(**size))  # type: ignore[arg-type]
    sys.exit(run.run(site, click.echo))


@click.command()
@click.option("--full-refresh", is_flag=True, help="Rebuild and test all history.")
@click.option(
    "--target",
    type=click.Choice(["duckdb", "trino"]),
    help="Where the models run. [default: where they last did, at first duckdb]",
)
@click.option(
    "--wait",
    metavar="SECONDS",
    type=click.FloatRange(min=0),
    default=2,
    show_default=True,
    help="How long to wait for a busy site.",
)
@pace_options(settle=0, batch_mb=0)
@pass_site
def run(
    site: Site, full_refresh: bool, target: str | None, wait: float, settle: int, batch_mb: int
) -> None:
    """Load what is new in the inbox, build, test and publish.

    Example: copresence run --site campus
    """
    from copresence import run
    from copresence.ingest.pace import Pace

    pace = Pace(settle, batch_mb * 1e6 or math.inf)
    code = run.run(
        site, click.echo, full_refresh=full_refresh, target=target, pace=pace, wait_seconds=wait
    )
    sys.exit(code)


@click.command()
@click.argument("paths", metavar="[PATH]...", type=click.Path(), nargs=-1)
@click.option("--feed", type=click.Choice(FEED_NAMES), help="The feed of files outside the inbox.")
@pass_site
def load(site: Site, paths: tuple[str, ...], feed: str | None) -> None:
    """Load what is new in the inbox, or the named files, folders and URLs, without building.

    Naming a file brings it back after `unload`, and tries a refused one again.

    Example: copresence load --feed wifi /archive/2024
    """
    from copresence.ingest.load import load_inbox, load_paths
    from copresence.run import report_load
    from copresence.scaffold import follow_installed_package

    with site.lock():
        follow_installed_package(site)
        report = load_paths(site, paths, feed) if paths else load_inbox(site, feed)
    sys.exit(report_load(report, click.echo))


@click.command()
@click.argument("file", type=click.Path(dir_okay=False))
@click.option("--all-versions", is_flag=True, help="Every content that was loaded under this name.")
@pass_site
def unload(site: Site, file: str, all_versions: bool) -> None:
    """Withdraw one file's rows. It stays out until `load` names it.

    FILE is its path or URL, or its file_key in audit.fct_files.

    Example: copresence unload inbox/wifi/2025_03_03_23_55_00.tsv
    """
    from copresence.ingest.report import counted
    from copresence.ingest.unload import unload

    with site.lock():
        lines = unload(site, file, all_versions=all_versions)
    click.echo(f"Withdrew {counted(lines, 'line')}. `copresence run` restates the marts.")


@click.command()
@pass_site
def publish(site: Site) -> None:
    """Test all history, then publish what a plain `dbt build` built.

    Example: dbt build && copresence publish
    """
    from copresence.build import test_and_publish
    from copresence.ingest.report import counted
    from copresence.scaffold import follow_installed_package

    with site.lock():
        follow_installed_package(site)
        outcome = test_and_publish(site)
    click.echo(f"Passed {counted(outcome.tests, 'test')} and published {site.published.name}.")


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print the figures as one JSON object.")
@click.option("--check", is_flag=True, help="Exit with a code above 0 if someone has to act.")
@pass_site
def status(site: Site, as_json: bool, check: bool) -> None:
    """Show files, rejects, freshness, gaps, and why a table is empty.

    Example: copresence status --site campus
    """
    from copresence.status import sections, status_json, status_text

    report = sections(site)
    click.echo(status_json(report) if as_json else "\n".join(status_text(site, report)))
    sys.exit(report[-1].figures["exit_code"] if check else 0)

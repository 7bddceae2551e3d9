"""Remove a person from a site."""

import sys
from collections.abc import Iterable

import click

from copresence.commands.options import pass_site
from copresence.site import Site

_ON_THE_CLUSTER = {
    "trino": "So are they from the cluster, except from tables there that no model builds.",
    "duckdb": "Any copy on the cluster still holds them, until `copresence run --target trino`.",
}


@click.command()
@click.option("--user", metavar="NAME", multiple=True, help="A Wi-Fi username.")
@click.option("--device", metavar="ID", multiple=True, help="A MAC address, its hash, or an IMEI.")
@click.option("--participant", metavar="ID", multiple=True, help="A participant's id or label.")
@click.option("--dry-run", is_flag=True, help="Show what would go, and change nothing.")
@click.option("--yes", is_flag=True, help="Do not ask first, as is done at a terminal.")
@pass_site
def forget(site: Site, dry_run: bool, yes: bool, **named: tuple[str, ...]) -> None:
    """Remove a person from every table, for good, and keep them out of later loads.

    Lists the inbox files and seeds that still name them.

    Example: copresence forget --user ann --participant x7k2m9qa
    """
    from copresence.forget import erase, mentions
    from copresence.ingest.forgotten import Kind
    from copresence.ingest.report import counted
    from copresence.inputs import published_inputs
    from copresence.scaffold import follow_installed_package

    given = {Kind(kind): [text.strip() for text in texts] for kind, texts in named.items() if texts}
    if not given or not all(text for texts in given.values() for text in texts):
        raise click.UsageError("Name the person with --user, --device or --participant.")
    with site.lock():
        follow_installed_package(site)
        person = erase.identify(site, given, build_first=not dry_run)
        for kind, texts in person.items():
            click.echo(f"{kind}: {', '.join(sorted(texts))}")
        if dry_run or (sys.stdin.isatty() and not yes):
            lines = erase.delete(site, person, dry_run=True)
            click.echo(f"This would delete {counted(lines, 'loaded line')}.")
            if not dry_run:
                click.confirm("It cannot be undone. Go on?", abort=True)
        if not dry_run:
            lines = erase.delete(site, person)
            click.echo(f"Deleted {counted(lines, 'loaded line')}. Rebuilding all history.")
            if not lines:
                click.echo("No row named them, so check the spelling. They stay out all the same.")
            erase.finish(site)
            click.echo("They are gone from the site's three databases, logs/ and target/.")
            if site.settings["trino_storage"]:
                click.echo(_ON_THE_CLUSTER[published_inputs(site).target])
    _show("seed", mentions.in_seeds(site, person))
    _show("inbox file", mentions.in_inbox(site, person))
    click.echo("Earlier backups, exports and copies in BI tools are yours to clean.")


def _show(noun: str, names: Iterable[str]) -> None:
    click.echo(f"Each {noun} that still names them (copresence never changes one):")
    count = 0
    for name in names:
        click.echo(f"  {name}")
        count += 1
    if not count:
        click.echo("  none")

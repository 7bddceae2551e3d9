"""`copresence trace`."""

from datetime import datetime

import click

from copresence.commands.options import DATE, pass_site
from copresence.site import Site


@click.command()
@click.argument("username")
@click.option("--from", "first", type=DATE, metavar="DATE", required=True, help="First local date.")
@click.option("--to", "last", type=DATE, metavar="DATE", required=True, help="Last local date.")
@click.option(
    "--depth",
    type=click.IntRange(min=1),
    default=1,
    help="2 adds the later contacts of contacts, and so on. [default: 1]",
)
@click.option(
    "--cumulative-minutes",
    type=click.FloatRange(min=0, min_open=True),
    help="Also list people whose overlaps, however short, add up to this.",
)
@click.option("--format", "format_", type=click.Choice(["table", "csv", "json"]), default="table")
@pass_site
def trace(
    site: Site,
    username: str,
    first: datetime,
    last: datetime,
    depth: int,
    cumulative_minutes: float | None,
    format_: str,
) -> None:
    """Show where a person was, and their contacts ranked by time together.

    Example: copresence trace USERNAME --from 2025-03-03 --to 2025-03-07 --depth 2
    """
    from copresence.database import open_published
    from copresence.trace import formats, search

    if last < first:
        raise click.UsageError("--to is before --from.")
    question = search.Question(username, first.date(), last.date(), depth, cumulative_minutes)
    with open_published(site) as published:
        result = search.trace(published, question)
    for warning in result.warnings:
        click.echo(f"Warning: {warning}", err=True)
    write = {"table": formats.as_table, "csv": formats.as_csv, "json": formats.as_json}[format_]
    click.echo(write(result))

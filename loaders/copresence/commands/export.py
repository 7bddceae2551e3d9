"""`copresence export`: files for other tools."""

from datetime import datetime
from pathlib import Path

import click

from copresence.commands.bi import superset, tables
from copresence.commands.options import DATE, FILE, pass_site, remember_site
from copresence.commands.phones import phones
from copresence.errors import UserError
from copresence.site import Site


@click.group()
@remember_site
def export() -> None:
    """Write files for other tools, from the published marts."""


export.add_command(phones)
export.add_command(superset)
export.add_command(tables)


_GRAPH_FORMATS = ("edges", "graphml", "gexf", "csv")


@export.command()
@click.option("--date", "day", type=DATE, help="One local date. [default: the whole study]")
@click.option("--from", "first", type=DATE, help="The first local date.")
@click.option("--to", "last", type=DATE, help="The last local date, which is included.")
@click.option("--pairs", is_flag=True, help="Give all pairs that met, not typed relationships.")
@click.option(
    "--format",
    "file_format",
    type=click.Choice(_GRAPH_FORMATS),
    help="[default: the ending of --out if it is one of these, else edges]",
)
@click.option("--out", type=FILE, help="The file to write. [default: standard output]")
@pass_site
def graph(
    site: Site,
    day: datetime | None,
    first: datetime | None,
    last: datetime | None,
    pairs: bool,
    file_format: str | None,
    out: Path | None,
) -> None:
    """Write the social graph, with node labels in place of IMEIs.

    Example: copresence export graph --date 2025-03-04 --out graph.txt
    """
    from copresence.database import open_published
    from copresence.exports.files import writing
    from copresence.exports.graph import select_graph, write_graph

    if day and (first or last):
        raise UserError("Give either --date, or --from and --to.")
    first, last = day or first or datetime.min, day or last or datetime.max
    if first > last:
        raise UserError("--from is after --to.")
    ending = out.suffix[1:].lower() if out else ""
    file_format = file_format or (ending if ending in _GRAPH_FORMATS else "edges")
    with open_published(site) as published, writing(out) as draft:
        selected = select_graph(published, first.date(), last.date(), pairs=pairs)
        write_graph(published, selected, file_format, draft)
    for note in selected.notes:
        click.echo(note, err=True)


@export.command()
@click.option("--out", type=FILE, help="The file to write. [default: standard output]")
@pass_site
def unresolved(site: Site, out: Path | None) -> None:
    """Write the unresolved access points as rows for seeds/ap.csv.

    Example: copresence export unresolved --out to-fill-in.csv
    """
    from copresence.database import open_published
    from copresence.exports.files import write_csv, writing

    with open_published(site) as published, writing(out) as draft:
        query = "select * from audit.rpt_unresolved_access_points order by name, path"
        write_csv(published, query, draft)


@export.command()
@click.option("--out", type=FILE, required=True, help="The .parquet or .csv file to write.")
@click.option(
    "--include-devices",
    is_flag=True,
    help="Add the indicators from people's devices: Wi-Fi, meetings and phones.",
)
@click.option("--machine", metavar="NAME", help="This machine's name. [default: from its hardware]")
@pass_site
def indicators(site: Site, out: Path, include_devices: bool, machine: str | None) -> None:
    """Write hourly indicators and folded totals, for inbox/indicators at a hub.

    Example: copresence export indicators --out school.parquet
    """
    from copresence.exports.indicators import export_indicators
    from copresence.ingest.report import counted

    rows = export_indicators(site, out, machine=machine, include_devices=include_devices)
    click.echo(f"Wrote {counted(rows, 'row')} to {out}.")

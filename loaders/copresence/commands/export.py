"""`copresence export`: files for other tools."""

from pathlib import Path

import click

from copresence.commands.options import FILE, pass_site, remember_site
from copresence.site import Site


@click.group()
@remember_site
def export() -> None:
    """Write files for other tools, from the published marts."""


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

"""The commands for BI tools and their users: the docs site, the tables and a dashboard."""

from pathlib import Path

import click

from copresence.commands.options import FILE, pass_site
from copresence.errors import UserError
from copresence.site import Site

_TABLE_FORMATS = ("parquet", "csv", "duckdb")


@click.command()
@click.option("--out", type=FILE, help="Write one static page instead of serving it.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8080,
    show_default=True,
    help="The port on 127.0.0.1; 0 takes any free one.",
)
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@pass_site
def docs(site: Site, out: Path | None, port: int, no_browser: bool) -> None:
    """Serve dbt's docs site: every table and column, and the lineage.

    Example: copresence docs --out warehouse.html
    """
    from copresence.docs.page import docs_page
    from copresence.docs.server import PageServer
    from copresence.exports.files import writing

    if out:
        with writing(out) as draft:
            draft.write_bytes(docs_page(site))
        click.echo(f"Wrote {out}.")
        return
    with PageServer(port) as server:
        server.page = docs_page(site)
        click.echo(f"Serving the docs at {server.url} until Ctrl+C.")
        server.serve_until_interrupted(open_browser=not no_browser)


@click.command()
@click.argument("names", metavar="[TABLE|SCHEMA]...", nargs=-1)
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    required=True,
    help="The folder for Parquet or CSV files, or the DuckDB file.",
)
@click.option(
    "--format",
    "file_format",
    type=click.Choice(_TABLE_FORMATS),
    help="[default: duckdb if --out ends in .duckdb, else parquet]",
)
@click.option(
    "--aggregates",
    is_flag=True,
    help="Write only tables that name no person, without counts of fewer than 5 people.",
)
@pass_site
def tables(
    site: Site, names: tuple[str, ...], out: Path, file_format: str | None, aggregates: bool
) -> None:
    """Write the marts, or the named ones, as Parquet, CSV or a DuckDB file.

    Example: copresence export tables --aggregates --format csv --out shared
    """
    from copresence.database import open_published
    from copresence.exports.aggregates import SMALLEST_GROUP, aggregates_of
    from copresence.exports.tables import named, published_tables, write_database, write_folder
    from copresence.ingest.report import counted

    ending = out.suffix[1:].lower()
    file_format = file_format or (ending if ending in _TABLE_FORMATS else "parquet")
    if file_format == "duckdb" and out.is_dir():
        raise UserError(f"{out} is a folder. Name a file, such as {out / 'marts.duckdb'}.")
    if file_format != "duckdb" and ending in _TABLE_FORMATS:
        raise UserError(
            f"{out} looks like a file, but each table gets a file of its own. "
            f"Name a folder: --format {file_format} --out {out.with_suffix('')}"
        )
    with open_published(site) as published:
        found = published_tables(published)
        chosen = named(aggregates_of(published, found) if aggregates else found, names)
        if file_format == "duckdb":
            write_database(published, chosen, out)
        else:
            write_folder(published, chosen, out, file_format)
    click.echo(f"Wrote {counted(len(chosen), 'table')} to {out}.")
    click.echo(
        f"Counts under {SMALLEST_GROUP} are withheld, so a missing row does not mean zero."
        if aggregates
        else "They may name people. --aggregates writes only tables that do not."
    )


@click.command()
@click.option("--out", type=FILE, required=True, help="The .zip file to write.")
@click.option(
    "--database",
    metavar="PATH",
    help="The DuckDB file as Superset sees it. [default: this site's published.duckdb]",
)
@pass_site
def superset(site: Site, out: Path, database: str | None) -> None:
    """Write a dashboard, with its connection, for Superset to import.

    Example: copresence export superset --out dashboard.zip
    """
    from copresence.exports.superset import write_bundle

    if out.suffix.lower() != ".zip":
        raise UserError(f"{out} must end in .zip, or Superset will not import it.")
    if database and not database.startswith("/"):
        raise UserError(f"--database needs an absolute path, which {database} is not.")
    write_bundle(site, out, database or str(site.published))
    click.echo(f"Wrote {out}. In Superset, choose Dashboards, then Import dashboards.")

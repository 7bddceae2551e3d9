"""`copresence export phones`."""

from contextlib import suppress
from datetime import UTC, date, datetime
from pathlib import Path

import click

from copresence.commands.options import FOLDER, pass_site
from copresence.errors import ExitCode, UserError
from copresence.site import Site


def _bound(_: click.Context, option: click.Parameter, text: str | None) -> datetime:
    """A date alone stands for its whole day."""
    extreme = datetime.min if option.name == "first" else datetime.max
    if text is None:
        return extreme
    with suppress(ValueError):
        return datetime.combine(date.fromisoformat(text), extreme.time())
    try:
        given = datetime.fromisoformat(text)
        return given.astimezone(UTC).replace(tzinfo=None) if given.tzinfo else given
    except (ValueError, OverflowError):
        raise click.BadParameter(f"{text} is not a time such as 2025-03-04T10:00:00.") from None


@click.command()
@click.option("--out", type=FOLDER, metavar="DIR", required=True, help="The folder to write.")
@click.option(
    "--participant", "participants", metavar="ID", multiple=True, help="Repeatable. [default: all]"
)
@click.option(
    "--stream", "streams", metavar="NAME", multiple=True, help="Repeatable. [default: all]"
)
@click.option(
    "--from", "first", metavar="TIME", callback=_bound, help="Earliest start of a file, in UTC."
)
@click.option(
    "--to", "last", metavar="TIME", callback=_bound, help="Latest start of a file, in UTC."
)
@pass_site
def phones(
    site: Site,
    out: Path,
    participants: tuple[str, ...],
    streams: tuple[str, ...],
    first: datetime,
    last: datetime,
) -> None:
    """Write phone data as the hourly files that Beiwe gives and Forest reads.

    A second export to the same folder rewrites only the files that changed.

    Example: copresence export phones --out study --stream gps --from 2025-03-04
    """
    from copresence.exports.phones.listing import Selection
    from copresence.exports.phones.tree import export_phones
    from copresence.ingest.report import counted

    if first > last:
        raise UserError(f"--from {first} is after --to {last}.")
    outcome = export_phones(site, out, Selection(participants, streams, first, last))
    click.echo(
        f"Wrote {counted(outcome.written, 'file')} to {out}; "
        f"{outcome.unchanged:,} unchanged, {outcome.removed:,} removed."
    )
    if missing := outcome.missing_recordings:
        raise UserError(
            f"Left out {counted(len(missing), 'recording')}, gone or changed since loading, "
            f"such as {missing[0]}. Put back the file, or withdraw it with `copresence unload`.",
            ExitCode.FILES_REFUSED,
        )

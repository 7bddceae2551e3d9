"""Options that several commands share."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from copresence.site import Site

FOLDER = click.Path(file_okay=False, path_type=Path)
FILE = click.Path(dir_okay=False, path_type=Path)
DATE = click.DateTime(["%Y-%m-%d"])


def _remember(context: click.Context, _: click.Parameter, folder: Path | None) -> None:
    if folder:
        context.meta["site"] = folder


# Accepted before or after the command's name.
remember_site = click.option(
    "--site",
    type=FOLDER,
    metavar="DIR",
    callback=_remember,
    expose_value=False,
    help="The site's folder. [default: the current folder]",
)


def pace_options(*, settle: int, batch_mb: int) -> Callable[[Callable[..., None]], Any]:
    settle_option = click.option(
        "--settle",
        metavar="SECONDS",
        type=click.IntRange(min=0),
        default=settle,
        show_default=True,
        help="Leave a file that changed this recently for the next run.",
    )
    batch_option = click.option(
        "--batch-mb",
        metavar="MB",
        type=click.IntRange(min=0),
        default=batch_mb,
        show_default=True,
        help="Publish a backlog in batches of this much of each feed, unpacked. 0 is no limit.",
    )
    return lambda command: settle_option(batch_option(command))


def site_folder() -> Path:
    folder: Path = click.get_current_context().meta.get("site", Path())
    return folder


def pass_site(command: Callable[..., None]) -> Callable[..., None]:
    """Add --site, and give the command that site as its first argument."""

    @remember_site
    @wraps(command)
    def with_site(**arguments: Any) -> None:
        command(Site.open(site_folder()), **arguments)

    return with_site

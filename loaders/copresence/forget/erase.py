"""The steps of `copresence forget`. The caller holds the site's lock."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from copresence.build import build_and_publish
from copresence.database import open_raw, transaction
from copresence.errors import UserError
from copresence.forget.person import Identifiers, identifiers_of
from copresence.forget.raw_rows import delete_raw_rows
from copresence.ingest.forgotten import Forgotten, Kind
from copresence.site import Site


def identify(site: Site, given: Mapping[Kind, Sequence[str]], *, build_first: bool) -> Identifiers:
    if build_first and (Kind.DEVICE in given or Kind.PARTICIPANT in given):
        # The marts say whose each study device is. A failing build must not block the deletion.
        with suppress(UserError):
            build_and_publish(site)
    with open_raw(site) as raw:
        return identifiers_of(site, raw, given)


def delete(site: Site, person: Identifiers, *, dry_run: bool = False) -> int:
    """Returns the number of lines. Once this commits, any later run finishes the erasure."""
    with open_raw(site) as raw, suppress(_DryRunError), transaction(raw):
        forgotten = Forgotten(raw)
        for kind, texts in person.items():
            for text in texts:
                forgotten.add(kind, text)
        lines = delete_raw_rows(site.settings, raw)
        if dry_run:
            raise _DryRunError
    return lines


def finish(site: Site) -> None:
    try:
        build_and_publish(site)
    except UserError as error:
        raise UserError(
            f"{error}\nThe person's raw rows are deleted, but the other tables and "
            f"{site.published.name} still hold them. The next run that passes removes them.",
            error.exit_code,
        ) from error


class _DryRunError(Exception):
    """Rolls the deletion back."""

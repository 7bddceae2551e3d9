"""Withdraw a file that a user takes back. The caller holds the site's lock."""

from copresence.database import open_raw, records, transaction
from copresence.errors import UserError
from copresence.feeds import feed_class
from copresence.ingest import ledger
from copresence.ingest.inbox import display_name
from copresence.ingest.report import counted
from copresence.site import Site

_VERSIONS_SHOWN = 10


def unload(site: Site, path: str, *, all_versions: bool = False) -> int:
    """Withdraw what was seen under this name, or has this file_key. Returns the lines withdrawn."""
    with open_raw(site) as connection, transaction(connection):
        versions = records(
            connection,
            """
            select * from raw.files
            where file_key in (select file_key from raw.paths where path in $1) or file_key in $1
            order by file_id desc
            """,
            # The name may be given as the ledger shows it, from any folder.
            [[display_name(site, path), path]],
        )
        if not versions:
            raise UserError(f"{path} was never loaded. audit.fct_files lists the files that were.")
        loaded = [version for version in versions if version["status"] == "loaded"]
        if len(loaded) > 1 and not all_versions:
            # The earlier ones are no longer on disk, so they could not be loaded again.
            listing = "".join(
                f"\n  {version['file_key']}  loaded {version['loaded_at']:%Y-%m-%d %H:%M} UTC, "
                + counted(version["lines_loaded"], "line")
                for version in loaded[:_VERSIONS_SHOWN]
            )
            raise UserError(
                f"{len(loaded):,} different files were loaded as {path}. Unload one by its key, "
                f"or all with --all-versions. The latest:{listing}"
            )
        for feed in {version["feed"] for version in versions}:
            file_ids = [version["file_id"] for version in versions if version["feed"] == feed]
            feed_class(feed)(site.settings, connection).withdraw(file_ids)
            ledger.forget_lines(connection, file_ids)
            connection.execute(
                """
                update raw.files set status = 'unloaded', refusal = null,
                    lines_read = 0, lines_loaded = 0, lines_skipped = 0, lines_rejected = 0
                where file_id in ?
                """,
                [file_ids],
            )
        ledger.note_withdrawal(connection)
    return sum(version["lines_loaded"] for version in loaded)

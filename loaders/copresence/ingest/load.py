"""Load what is new. The caller holds the site's lock."""

import hashlib
import json
from collections.abc import Callable, Sequence
from pathlib import Path

from copresence.database import Connection, open_raw
from copresence.errors import InboxError, UserError
from copresence.feeds import FEED_NAMES, feed_class
from copresence.ingest import ledger
from copresence.ingest.feed import Feed
from copresence.ingest.inbox import Found, display_name, find_in_inbox, find_named, inbox_urls
from copresence.ingest.pace import AT_ONCE, Pace
from copresence.ingest.report import LoadReport
from copresence.site import Site


def load_inbox(
    site: Site,
    only_feed: str | None = None,
    pace: Pace = AT_ONCE,
    on_new_files: Callable[[], None] | None = None,
) -> LoadReport:
    report = LoadReport()
    with open_raw(site) as connection:
        for name in [only_feed] if only_feed else FEED_NAMES:
            try:
                if files := find_in_inbox(site, name):
                    _load(site, connection, name, files, report, pace, on_new_files, named=False)
            except InboxError as error:  # The other feeds go on.
                report.unreachable.append(str(error))
    return report


def load_paths(site: Site, paths: Sequence[str], feed: str | None) -> LoadReport:
    report = LoadReport()
    by_feed: dict[str, list[Found]] = {}
    for path in paths:
        name = feed or _feed_of(site, path)
        by_feed.setdefault(name, []).extend(find_named(site, path, name))
    with open_raw(site) as connection:
        for name, files in by_feed.items():
            _load(site, connection, name, files, report, AT_ONCE, None, named=True)
    return report


def unseen_files(feed: Feed, files: list[Found]) -> list[Found]:
    unseen = ledger.unseen(feed.connection, feed.name, files, _reader_version(feed))
    return [file for file in unseen if not feed.is_companion(file)]


def _load(
    site: Site,
    connection: Connection,
    name: str,
    files: list[Found],
    report: LoadReport,
    pace: Pace,
    on_new_files: Callable[[], None] | None,
    *,
    named: bool,
) -> None:
    feed = feed_class(name)(site.settings, connection)
    files = feed.as_recorded(files)
    if named:
        wanted = [file for file in files if not feed.is_companion(file)]
    else:
        wanted = unseen_files(feed, files)
    if wanted:
        if on_new_files:
            on_new_files()
        # Imported here so that a run with nothing new does not pay for NumPy and Arrow.
        from tqdm import tqdm

        from copresence.ingest.batches import FeedLoader

        size = sum(file.size for file in wanted)
        with tqdm(
            total=size, desc=name, unit="B", unit_scale=True, leave=False, disable=None
        ) as bar:
            FeedLoader(feed, _reader_version(feed), report, pace).load(
                wanted, named=named, advance=bar.update
            )
    report.refused |= ledger.refusals(connection, name, files)


def _reader_version(feed: Feed) -> str:
    settings = {name: feed.settings[name] for name in feed.reader_settings}
    return hashlib.sha256(json.dumps(settings, default=str).encode()).hexdigest()[:16]


def _feed_of(site: Site, path: str) -> str:
    for feed, url in inbox_urls(site).items():
        if f"{path}/".startswith(f"{url}/"):
            return feed
    parts = Path(display_name(site, path)).parts
    if parts[:1] == ("inbox",) and parts[1:2] and parts[1] in FEED_NAMES:
        return parts[1]
    raise UserError(
        f"{path} is not in a feed's inbox folder. Name its feed with --feed: "
        f"{', '.join(FEED_NAMES)}."
    )

"""The state of the site itself, and of its files."""

from collections.abc import Mapping

from copresence.database import Connection, open_published, open_raw, records, scalar
from copresence.errors import ExitCode, InboxError, UserError
from copresence.feeds import FEED_NAMES, feed_class
from copresence.ingest import ledger
from copresence.ingest.inbox import Found, find_in_inbox
from copresence.ingest.load import unseen_files
from copresence.ingest.report import counted
from copresence.inputs import current_inputs, published_inputs
from copresence.site import Site
from copresence.status.section import Section

_SHOWN = 10


def sections(site: Site) -> tuple[Section, Section]:
    overview = _overview(site)
    # Listed before the lock is taken, so that a slow inbox keeps no run waiting.
    inbox, unreachable = {}, []
    for feed in FEED_NAMES:
        try:
            inbox[feed] = find_in_inbox(site, feed)
        except InboxError as error:
            unreachable.append(str(error))
    files = _files_now(site, overview, inbox) or _files_as_published(site)
    files.figures["unreachable"] = unreachable
    return overview, files


def _files_now(site: Site, overview: Section, inbox: Mapping[str, list[Found]]) -> Section | None:
    try:
        with site.lock(wait_seconds=0):
            published = published_inputs(site)
            inputs = current_inputs(site, published.target)
            overview.figures["is_erasing"] = inputs.is_erasing
            if site.published.exists() and inputs != published:
                overview.figures["is_behind"] = True
                overview.warnings.append(
                    "Files, settings or seeds have changed since then. Run `copresence run`."
                )
            with open_raw(site) as raw:
                return _from_ledger(site, raw, inbox)
    except UserError as error:
        if error.exit_code != ExitCode.BUSY:
            raise
        overview.figures["is_busy"] = True
        overview.lines.append(f"{error} What follows is as last published.")
    return None


def _files_as_published(site: Site) -> Section:
    if not site.published.exists():
        return Section("Files", {"feeds": [], "rejects": [], "waiting": {}, "refused": {}})
    with open_published(site) as published:
        return _files(published, "audit.fct_files", "audit.fct_rejected_lines", {}, {})


def _overview(site: Site) -> Section:
    name, zone = site.settings["site_name"], site.settings["site_timezone"]
    section = Section("Site", {"name": name, "timezone": zone, "published_at": None})
    section.figures |= {"is_busy": False, "is_behind": False, "is_erasing": False}
    section.figures["is_simulated"] = site.simulation_marker.exists()
    section.figures["target"] = published_inputs(site).target
    section.lines.append(f"{name}, time zone {zone}, in {site.folder}")
    if site.published.exists():
        with open_published(site) as published:
            published_at = scalar(published, "select published_at from audit.publication")
        section.figures["published_at"] = published_at
        origin = ", from Trino" if section.figures["target"] == "trino" else ""
        section.lines.append(f"Last published {published_at:%Y-%m-%d %H:%M:%S} UTC{origin}.")
    else:
        section.lines.append("Nothing is published yet. Run `copresence run`.")
    return section


def _from_ledger(site: Site, raw: Connection, inbox: Mapping[str, list[Found]]) -> Section:
    waiting: dict[str, int] = {}
    refused: dict[str, str] = {}
    for name, found in inbox.items():
        if found:
            feed = feed_class(name)(site.settings, raw)
            files = feed.as_recorded(found)
            waiting[name] = len(unseen_files(feed, files))
            refused |= ledger.refusals(raw, name, files)
    section = _files(raw, "raw.files", "raw.rejected_lines", waiting, refused)
    if site.inbox.is_dir():
        section.warnings += [
            f"inbox/{path.name} is not read: files go in inbox/{{{','.join(FEED_NAMES)}}}."
            for path in sorted(site.inbox.iterdir())
            if path.name not in FEED_NAMES and not path.name.startswith(".")
        ][:_SHOWN]
    return section


def _files(
    connection: Connection,
    files: str,
    rejects: str,
    waiting: Mapping[str, int],
    refused: Mapping[str, str],
) -> Section:
    feeds = records(
        connection,
        f"""
        select feed, count(*) filter (status = 'loaded') as files,
            count(*) filter (status = 'unloaded') as files_unloaded,
            sum(lines_read) as lines_read, sum(lines_loaded) as lines_loaded,
            sum(lines_skipped) as lines_skipped, sum(lines_rejected) as lines_rejected,
            max(loaded_at) filter (status = 'loaded') as last_loaded_at
        from {files} group by feed order by feed
        """,
    )
    reasons = records(
        connection,
        f"""
        select reason, count(*) as lines,
            arg_min(files.path || ':' || line_number, (files.path, line_number)) as first_line
        from {rejects} inner join {files} as files using (file_id)
        group by reason order by lines desc, reason limit {_SHOWN}
        """,
    )
    section = Section("Files")
    section.figures = {"feeds": feeds, "rejects": reasons, "waiting": waiting, "refused": refused}
    for feed in feeds:
        unloaded = f" ({feed['files_unloaded']:,} more unloaded)" if feed["files_unloaded"] else ""
        loaded_at = feed["last_loaded_at"]
        last_load = f"; last load {loaded_at:%Y-%m-%d %H:%M} UTC" if loaded_at else ""
        section.lines.append(
            f"{feed['feed']}: {counted(feed['files'], 'file')}{unloaded}, "
            f"{counted(feed['lines_read'], 'line')} = {feed['lines_loaded']:,} loaded + "
            f"{feed['lines_skipped']:,} skipped + {feed['lines_rejected']:,} rejected{last_load}."
        )
    section.lines += [
        f"{feed}: {counted(count, 'file')} waiting." for feed, count in waiting.items() if count
    ]
    section.lines += [
        f"Rejected {counted(row['lines'], 'line')}, first {row['first_line']}: {row['reason']}."
        for row in reasons
    ]
    section.warnings = [f"Refused {name}: {cause}." for name, cause in refused.items()][:_SHOWN]
    section.lines = section.lines or ["None yet."]
    return section

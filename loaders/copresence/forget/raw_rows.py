"""Delete the forgotten from the raw tables and the ledger."""

from copresence.database import Connection, scalar
from copresence.feeds.phones.feed import PhonesFeed, names_forgotten_device
from copresence.feeds.wifi import WifiFeed
from copresence.ingest import ledger
from copresence.ingest.forgotten import NAMING_COLUMNS, Forgotten
from copresence.ingest.inbox import Found
from copresence.project import raw_tables
from copresence.settings import Settings
from copresence.sql import identifier

# How many lines of its file each row of these tables stands for.
_LINES_IN_A_ROW = {
    "bluetooth_sightings": "len(sightings)",
    "bluetooth_events": "len(sightings)",
    "bluetooth_registry": "1",
    "scan_traces": "1",
}


def delete_raw_rows(settings: Settings, raw: Connection) -> int:
    """Returns the number of lines. They count as skipped, as they would if they were read again."""
    forgotten = Forgotten(raw)
    lines_before = _lines_loaded(raw)
    _delete_wifi(WifiFeed(settings, raw), forgotten)
    is_theirs = _is_theirs(forgotten, "scan_traces")
    own_scans = f"""
        select trace_id from raw.scan_traces where {is_theirs}
        except select trace_id from raw.scan_traces where not ({is_theirs})
    """
    _skip(raw, "scan_readings", f"trace_id in ({own_scans})", "1")
    for table, lines in _LINES_IN_A_ROW.items():
        _skip(raw, table, _is_theirs(forgotten, table), lines)
    _delete_phones(PhonesFeed(settings, raw), forgotten)
    _redact_paths(raw, forgotten)
    ledger.note_withdrawal(raw)
    return lines_before - _lines_loaded(raw)


def names_someone(forgotten: Forgotten, table: str, columns: list[str]) -> str:
    """A condition on the table's rows, which hashes each distinct value once."""
    tests = [
        f"""coalesce({identifier(column)} in (
            from (select distinct {identifier(column)} as text from {table})
            where {forgotten.condition(NAMING_COLUMNS[column], "text")}
        ), false)"""
        for column in columns
        if column in NAMING_COLUMNS
    ]
    return " or ".join(tests) or "false"


def _is_theirs(forgotten: Forgotten, raw_table: str) -> str:
    return names_someone(forgotten, f"raw.{raw_table}", list(raw_tables()[raw_table]))


def _delete_wifi(feed: WifiFeed, forgotten: Forgotten) -> None:
    raw = feed.connection
    ids = f"select client_id from raw.wifi_clients where {_is_theirs(forgotten, 'wifi_clients')}"
    theirs = f"raw.wifi_sessions where client_id in ({ids})"
    _count_as_skipped(raw, f"select unnest(lines).file_id, 1 from {theirs}")
    raw.execute(f"""
        delete from {theirs};

        delete from raw.wifi_pulls where (file_id, pulled_at) not in (
            select distinct line.file_id, line.pulled_at
            from (select unnest(lines) as line from raw.wifi_sessions)
            where line.pulled_at is not null
        )
    """)
    feed.delete_unused_names()


def _delete_phones(feed: PhonesFeed, forgotten: Forgotten) -> None:
    """A participant's files are all theirs, and their paths name them, so no record is kept."""
    raw = feed.connection
    files = raw.execute("select file_id, path from raw.files where feed = 'phones'").fetchall()
    theirs = [key for key, path in files if feed.is_forgotten(Found("phones", path, path, 0, 0))]
    if theirs:
        feed.withdraw(theirs)
        ledger.forget_lines(raw, theirs)
        raw.execute("delete from raw.files where file_id in (select unnest(?))", [theirs])
        raw.execute("delete from raw.paths where file_key not in (select file_key from raw.files)")
    scans = "select file_id from raw.phone_uploads where stream = 'bluetooth'"
    sees_them = f"case when file_id in ({scans}) then {names_forgotten_device(forgotten)} end"
    _skip(raw, "phone_lines", sees_them, "1")


def _redact_paths(raw: Connection, forgotten: Forgotten) -> None:
    paths = raw.execute("""
        select unnest([files.path, paths.path]) from raw.files inner join raw.paths using (file_key)
        where feed in ('wifi', 'bluetooth', 'wifi_scans')
    """).fetchall()
    for path, redacted in forgotten.redactions(path for (path,) in paths).items():
        for table in ("files", "paths"):
            raw.execute(f"update raw.{table} set path = ? where path = ?", [redacted, path])


def _skip(raw: Connection, table: str, condition: str, lines: str) -> None:
    _count_as_skipped(raw, f"select file_id, {lines} from raw.{table} where {condition}")
    raw.execute(f"delete from raw.{table} where {condition}")


def _count_as_skipped(raw: Connection, query: str) -> None:
    """`query` gives (file_id, number of lines)."""
    raw.execute(f"""
        update raw.files
        set lines_loaded = lines_loaded - gone.total, lines_skipped = lines_skipped + gone.total
        from (select file_id, sum(n) as total from ({query}) as t (file_id, n) group by 1) as gone
        where files.file_id = gone.file_id
    """)


def _lines_loaded(raw: Connection) -> int:
    return int(scalar(raw, "select coalesce(sum(lines_loaded), 0) from raw.files"))

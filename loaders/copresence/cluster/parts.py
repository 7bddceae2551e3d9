"""How each raw table is cut into Parquet files, and what tells that one of those is outdated.

Large tables are judged from the ledger, so that a run reads only the rows that it lands.
"""

from dataclasses import dataclass
from datetime import timedelta

from copresence.database import Connection, scalar

# The column that gives a row's day, and the name under which raw.file_spans lists those days.
_BY_DAY = {
    "wifi_sessions": ("started_at", "wifi_sessions"),
    "bluetooth_sightings": ("logged_date", "bluetooth_sightings"),
    "phone_lines": ("logged_at", "phone_lines"),
    "phone_app_log": ("logged_at", "phone_app_log"),
    "phone_wifi": ("named_at", "phone_wifi"),
    "web_requests": ("logged_date", "web_requests"),
    "nmon_snapshots": ("logged_date", "nmon_snapshots"),
    "nmon_readings": ("logged_date", "nmon_snapshots"),
}
# Tables whose rows have no day in the ledger, and their feeds.
_BY_FILE = {
    "bluetooth_events": "bluetooth",
    "scan_traces": "wifi_scans",
    "scan_readings": "wifi_scans",
    "indicator_rows": "indicators",
}
_IDS_PER_PART = 8
# Forgetting someone deletes rows without changing the spans.
LAST_FORGOTTEN = "(select max(forgotten_at) from raw.forgotten)"


@dataclass(frozen=True)
class Part:
    name: str  # Changes whenever the rows may have.
    condition: str


def parts_of_raw(connection: Connection, table: str) -> list[Part]:
    if table in _BY_DAY:
        column, listed_as = _BY_DAY[table]
        days = connection.execute(f"""
            select first_logged_at::date,
                hash(sum(hash(hash(spans, file_key, first_loaded_at))), {LAST_FORGOTTEN})
            from raw.file_spans as spans inner join raw.files using (file_id)
            where raw_table = '{listed_as}' group by 1
        """).fetchall()
        return [
            Part(f"{day}-{version:x}", f"{column} >= '{day}' and {column} < '{day + timedelta(1)}'")
            for day, version in days
        ]
    if table in _BY_FILE:
        ranges = connection.execute(f"""
            select file_id // {_IDS_PER_PART} * {_IDS_PER_PART},
                hash(sum(hash(hash(files))), {LAST_FORGOTTEN})
            from raw.files where feed = '{_BY_FILE[table]}' and status = 'loaded' group by 1
        """).fetchall()
        return [
            Part(f"{first}-{version:x}", f"file_id between {first} and {first + _IDS_PER_PART - 1}")
            for first, version in ranges
        ]
    return whole(connection, f"raw.{table}")


def whole(connection: Connection, relation: str) -> list[Part]:
    version = scalar(connection, f"select hash(sum(hash(hash(each)))) from {relation} as each")
    return [Part(f"all-{version:x}", "true")]

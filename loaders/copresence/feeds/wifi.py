"""Wi-Fi session logs.

A controller repeats an open session at every pull, so most of a log is repetition. The lines of
a session are packed into one row with a list of what differs, and the long names are stored once.
"""

from collections.abc import Sequence

from copresence.ingest.content import MIB
from copresence.ingest.delimited import DelimitedFeed
from copresence.ingest.feed import Cut, Part
from copresence.ingest.layouts import Column, Field, Layout, Parser
from copresence.ingest.packing import cut_before, packed_lines

_FIELDS = (
    Field("username", "identifier"),
    Field("mac_address", "identifier", required=True),
    Field("protocol", "text"),
    Field("access_point", "text"),
    Field("path", "text"),
    Field("ssid", "text"),
    Field("started_at", "time", required=True),
    Field("ended_at", "time"),
    Field("pulled_at", "time"),
    Field("rssi", "number"),
    Field("duration", "duration"),
)
_VARYING = ("pulled_at", "ended_at", "duration", "rssi")
_PULL_COLUMNS = (
    *("username", "macaddress", "protocol", "apname", "location", "ssid"),
    *("sessionstarttime", "sessionendtime", "pulltime", "rssi"),
)
_PULL_TIMES = {"started_at": "epoch_ms", "ended_at": "epoch_ms", "pulled_at": "epoch_s"}


def _pull_layout(name: str, sources: Sequence[str | int], width: int | None = None) -> Layout:
    columns = {
        field.name: Column(source, time_format=_PULL_TIMES.get(field.name))
        for field, source in zip(_FIELDS, sources, strict=False)
    }
    return Layout(name, _FIELDS, columns, width=width)


class WifiFeed(DelimitedFeed):
    name = "wifi"
    sources = ("wifi",)
    tables = ("wifi_pulls",)
    reader_settings = ("wifi_layouts", "text_encoding")
    # DuckDB writes on several cores only from about 250,000 rows, and lines pack six to a row.
    # Where they are short and do not repeat, it is their number that fills the memory.
    batch_bytes = 768 * MIB
    lines_per_read = 4_000_000
    layouts_setting = "wifi_layouts"
    declarable_fields = _FIELDS
    built_in_layouts = (
        _pull_layout("pulls", range(1, 11), width=10),
        _pull_layout("pulls_with_header", _PULL_COLUMNS),
    )

    def cut(self, parser: Parser) -> Cut | None:
        return cut_before(parser, _VARYING)

    def read(self, part: Part) -> None:
        faults = [("rssi not between -32000 and 32000", "rssi is out of range")]
        self.connection.execute(f"""
            create or replace temp table packed as
            select
                *,
                hash(username, mac_address) as client_id,
                hash(access_point, path, ssid, protocol) as radio_id
            from ({packed_lines(part, _VARYING, faults, open_end="ended_at")})
        """)
        part.reject("""
            select line.file_id, line.line_number, reject_reason
            from (select *, unnest(lines) as line from packed where reject_reason is not null)
        """)
        pulled_at = "line.pulled_at" if part.parser.has("pulled_at") else "null"
        self.connection.execute(f"""
            delete from packed where reject_reason is not null;

            insert into raw.wifi_sessions
            select client_id, radio_id, started_at, is_local, {part.parser.has("ended_at")}, lines
            from packed;

            insert into raw.wifi_clients
            select distinct client_id, username, mac_address from packed
            except from raw.wifi_clients;

            insert into raw.wifi_radios
            select distinct radio_id, access_point, path, ssid, protocol from packed
            except from raw.wifi_radios;

            create or replace temp table pulls as
            select
                line.file_id, {pulled_at} as pulled_at,
                is_local, min(started_at) as first_at, max(started_at) as last_at, count(*) as n
            from (select started_at, is_local, unnest(lines) as line from packed)
            group by 1, 2, 3, started_at::date;

            insert into raw.wifi_pulls
            select distinct file_id, pulled_at, is_local from pulls where pulled_at is not null;

            drop table packed
        """)
        part.count_loaded("select file_id, sum(n) from pulls group by file_id")
        part.note_times(
            "wifi_sessions",
            "select file_id, unnest([first_at, last_at]), is_local, unnest([n, 0]) from pulls",
        )

    def withdraw(self, file_ids: Sequence[int]) -> None:
        super().withdraw(file_ids)
        ids = str(list(file_ids))
        self.connection.execute(f"""
            update raw.wifi_sessions
            set lines = list_filter(lines, lambda line: line.file_id not in {ids})
            where list_has_any(list_transform(lines, lambda line: line.file_id), {ids});

            delete from raw.wifi_sessions where len(lines) = 0
        """)
        self.delete_unused_names()

    def delete_unused_names(self) -> None:
        self.connection.execute("""
            delete from raw.wifi_clients
            where client_id not in (select client_id from raw.wifi_sessions);
            delete from raw.wifi_radios
            where radio_id not in (select radio_id from raw.wifi_sessions)
        """)

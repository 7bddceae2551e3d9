"""The Wi-Fi scans that place meetings: `trace` says who scanned when, `event` what was heard."""

from copresence.ingest.delimited import DelimitedFeed, store_checked, typed_lines, whole_number_sql
from copresence.ingest.feed import Part
from copresence.ingest.layouts import Column, Field, Layout

_TRACE = Layout(
    "trace",
    (
        Field("trace", "text"),
        Field("imei", "identifier", required=True),
        Field("scanned_at", "time", required=True),
    ),
    {"trace": Column("id"), "imei": Column("imei"), "scanned_at": Column("timestamp")},
)
_EVENT = Layout(
    "event",
    (
        Field("trace", "text"),
        Field("ap", "identifier", required=True),
        Field("ssi", "number", required=True),
    ),
    {name: Column(name) for name in ("trace", "ap", "ssi")},
)

_IDS_PER_BLOCK = 4096  # Part of the stored format, which the macro id_block reads.


class WifiScansFeed(DelimitedFeed):
    name = "wifi_scans"
    sources = ("wifi_scans",)
    tables = ("scan_traces", "scan_readings", "scan_id_ranges")
    reader_settings = ("text_encoding",)
    built_in_layouts = (_TRACE, _EVENT)

    def read(self, part: Part) -> None:
        checked = f"""
            select * exclude (trace) replace (case
                when reject_reason is not null then reject_reason
                when trace_id is null then 'the id of the trace is not a whole number'
            end as reject_reason)
            from (select *, {whole_number_sql("trace")} as trace_id from ({typed_lines(part)}))
        """
        if part.parser.layout == _TRACE.name:
            store_checked(part, checked, "scan_traces", "trace_id, imei, scanned_at, is_local")
            self._note_ids("scanned_at")
        else:
            store_checked(part, checked, "scan_readings", "trace_id, ap, ssi")
            self._note_ids("null::timestamp")

    def _note_ids(self, logged_at: str) -> None:
        """A reading has no time, so only its trace id can tell which days a file touches."""
        self.connection.execute(f"""
            insert into raw.scan_id_ranges
            select file_id, trace_id // {_IDS_PER_BLOCK} as id_block, min(trace_id), max(trace_id),
                min({logged_at}), max({logged_at}), is_local, count(*)
            from checked where reject_reason is null
            group by file_id, id_block, is_local, cast({logged_at} as date)
        """)

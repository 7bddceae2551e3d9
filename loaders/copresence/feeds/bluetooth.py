"""Bluetooth sightings, and the registries that name the devices.

Two devices see each other again and again, so a day's sightings of one by the other are packed
into one row with a list of times and signals.
"""

from copresence.errors import RefusedFileError
from copresence.ingest.content import Content
from copresence.ingest.delimited import DelimitedFeed, store_checked, typed_lines, whole_number_sql
from copresence.ingest.feed import Part, Reading
from copresence.ingest.inbox import Found
from copresence.ingest.layouts import Column, Field, Layout
from copresence.sql import literal

_SIGHTING_FIELDS = (
    Field("seen_at", "time", required=True),
    Field("receiver", "identifier", required=True),
    Field("sender", "identifier", required=True),
    Field("rssi", "number"),
)
_SIGHTINGS = Layout(
    "sightings",
    _SIGHTING_FIELDS,
    {
        "seen_at": Column("timestamp"),
        "receiver": Column("receiver"),
        "sender": Column("sender"),
        "rssi": Column("rssi", optional=True),
    },
)
_EVENT_3 = Layout(
    "event_3",
    (
        Field("rcvrimei", "identifier", required=True),
        *(Field(name, "identifier") for name in ("sndrimei", "sndrnode", "srcnode")),
        *(Field(name, "text") for name in ("clock", "day_number", "month_number", "year_number")),
        Field("rssi", "number"),
    ),
    {
        "rcvrimei": Column("rcvrimei"),
        "sndrimei": Column("sndrimei"),
        "clock": Column("time"),
        "month_number": Column("month"),
        "day_number": Column("date"),
        "year_number": Column("year", optional=True),
        **{name: Column(name, optional=True) for name in ("rssi", "sndrnode", "srcnode")},
    },
)
_REGISTRY_FIELDS = (
    Field("imei", "identifier", required=True),
    Field("node", "identifier", required=True),
)
_DEVICE_1 = Layout("device_1", _REGISTRY_FIELDS, {"node": Column("node"), "imei": Column("imei")})
_DEVICE_ID = Layout("deviceID", _REGISTRY_FIELDS, {"imei": Column("imei"), "node": Column("id")})

_CLOCKS = ["%H.%M:%S.%f", "%H.%M:%S", "%H:%M:%S.%f", "%H:%M:%S"]
# Phones log 127 for "no reading", which would pass any cut as the strongest of signals.
_IMPOSSIBLE_SIGNAL = ("rssi not between -200 and 20", "rssi is not a signal from -200 to 20 dBm")
_HAS_SENDER = " or ".join(
    rf"trim({name}) not in ('', '\N', 'NULL')" for name in ("sndrimei", "sndrnode", "srcnode")
)


class BluetoothFeed(DelimitedFeed):
    name = "bluetooth"
    sources = ("bluetooth",)
    tables = ("bluetooth_sightings", "bluetooth_events", "bluetooth_registry")
    reader_settings = ("bluetooth_layouts", "text_encoding")
    layouts_setting = "bluetooth_layouts"
    declarable_fields = _SIGHTING_FIELDS
    built_in_layouts = (_EVENT_3, _SIGHTINGS, _DEVICE_1, _DEVICE_ID)

    def recognise(self, file: Found, content: Content) -> Reading:
        reading = super().recognise(file, content)
        # An export of `trace` has the two columns of deviceID too.
        header = content.head[reading.leading_lines - 1].lower() if reading.leading_lines else ""
        if reading.layout == _DEVICE_ID.name and "timestamp" in header:
            raise RefusedFileError(
                "it has the columns of trace (id, imei, timestamp). Move it to inbox/wifi_scans, "
                "or remove the timestamp column if it is an export of deviceID"
            )
        return reading

    def read(self, part: Part) -> None:
        if part.parser.fields == _REGISTRY_FIELDS:
            columns = f"{literal(part.parser.layout)}, imei, node"
            store_checked(part, typed_lines(part), "bluetooth_registry", columns)
        elif part.parser.fields == _SIGHTING_FIELDS:
            self._read_sightings(part)
        else:
            self._read_events(part)

    def _read_sightings(self, part: Part) -> None:
        faults = [_IMPOSSIBLE_SIGNAL]
        if part.parser.has("rssi"):
            faults.append(("rssi is null", "rssi is empty"))
        self._pack(
            part,
            f"select *, seen_at::date as logged_date from ({typed_lines(part, faults)})",
            "bluetooth_sightings",
            shared="receiver, sender, logged_date, is_local",
            clock="seen_at::time",
        )
        part.note_times(
            "bluetooth_sightings",
            """
            select file_id, logged_date + unnest([list_min(clocks), list_max(clocks)]), is_local,
                unnest([len(clocks), 0])
            from (select *, list_transform(sightings, lambda s: s.clock) as clocks from packed)
            """,
        )

    def _read_events(self, part: Part) -> None:
        faults = [_IMPOSSIBLE_SIGNAL]
        if part.parser.has("rssi"):
            faults.append((f"case when rssi is null then {_HAS_SENDER} end", "rssi is empty"))
        # Without a year, any date of a leap year is possible.
        has_year = part.parser.has("year_number")
        self._pack(
            part,
            f"""
            with timed as (
                select *,
                    try_strptime(clock, {_CLOCKS})::time as time_of_day,
                    {whole_number_sql("year_number")} as year,
                    {whole_number_sql("month_number")} as month,
                    {whole_number_sql("day_number")} as day,
                    try(make_date({"year" if has_year else 2000}, month, day)) as logged_date
                from ({typed_lines(part, faults)})
            )
            select * replace (case
                when reject_reason is not null then reject_reason
                when logged_date is null then 'month and date are not a day of the calendar'
                when time_of_day is null then 'time is not a time of day such as 14.05:09.250'
                when year < 2000 then 'year is before 2000'
                when logged_date + time_of_day > {part.latest_time}
                    then 'time is more than a day in the future'
            end as reject_reason)
            from timed
            """,
            "bluetooth_events",
            shared="rcvrimei, sndrimei, sndrnode, srcnode, year, month, day",
            clock="time_of_day",
        )

    def _pack(self, part: Part, checked: str, table: str, *, shared: str, clock: str) -> None:
        """Store one row for the lines that have `shared` in common. They stay in `packed`."""
        self.connection.execute(f"""
            create or replace temp table packed as
            select file_id, {shared}, reject_reason,
                case when reject_reason is not null then line_number end as rejected_line_number,
                list(struct_pack(clock := {clock}, rssi)) as sightings
            from ({checked})
            group by all
        """)
        part.reject("""
            select file_id, rejected_line_number, reject_reason
            from packed where reject_reason is not null
        """)
        self.connection.execute(f"""
            delete from packed where reject_reason is not null;
            insert into raw.{table} select file_id, {shared}, sightings from packed
        """)
        part.count_loaded("select file_id, sum(len(sightings)) from packed group by file_id")

"""The loader. It checks each line and keeps its text; the fixes are staging models."""

from datetime import UTC, datetime, timedelta

from copresence.database import Connection
from copresence.errors import RefusedFileError
from copresence.feeds.phones import layouts
from copresence.feeds.phones.layouts import Layout
from copresence.feeds.phones.paths import PathReader, Upload
from copresence.feeds.phones.streams import PLAIN_TABLE, streams_by_alias
from copresence.ingest import ledger
from copresence.ingest.content import Content
from copresence.ingest.feed import SKIPPED, Feed, Part, Reading
from copresence.ingest.forgotten import Forgotten, Kind, names_in
from copresence.ingest.inbox import Found
from copresence.project import raw_tables
from copresence.settings import Settings
from copresence.sql import literal

_AUDIO_EXTENSIONS = ("mp4", "wav")
# A log's lines depend on those before them, so it has to fit into one scan.
_MAX_LOG_MIB = 128


class PhonesFeed(Feed):
    name = "phones"
    sources = ("phones",)
    tables = (
        *("phone_uploads", "phone_lines", "phone_app_log", "phone_calls", "phone_identifiers"),
        *("phone_survey_answers", "phone_survey_timings", "phone_wifi"),
    )
    reader_settings = ("phone_streams",)

    def __init__(self, settings: Settings, connection: Connection) -> None:
        super().__init__(settings, connection)
        self.paths = PathReader(streams_by_alias(settings["phone_streams"]))
        self._is_forgotten: dict[str, bool] = {}
        self._last_path: tuple[Found, Upload] | None = None

    def is_companion(self, file: Found) -> bool:
        """A download's list of hashes, and the crash reporter's files on a phone."""
        name = file.name.rpartition("/")[2]
        is_known = name == "registry" or name.startswith(("rList", "PersistedInstallation"))
        return is_known or self.is_forgotten(file)

    def is_forgotten(self, file: Found) -> bool:
        if not self.forgotten.has_any(Kind.PARTICIPANT):
            return False
        try:
            names = {self._upload(file).participant_id}
        except RefusedFileError:  # Its refusal would record its path.
            names = names_in(file.path_in_feed)
        if unknown := names - self._is_forgotten.keys():
            found = self.forgotten.among(unknown, [Kind.PARTICIPANT])
            self._is_forgotten |= {name: name in found for name in unknown}
        return any(self._is_forgotten[name] for name in names)

    def is_text(self, file: Found) -> bool:
        return not self._upload(file).stream.is_audio

    def path_data(self, file: Found) -> str:
        participant_id, stream, survey_id, named_at, extension = self._upload(file)
        audio_format = extension if stream.is_audio else ""
        return f"{participant_id}/{stream.name}/{survey_id}/{named_at}/{audio_format}"

    def recognise(self, file: Found, content: Content) -> Reading:
        upload = self._upload(file)
        if upload.stream.is_audio:
            _check_audio(upload)
            layout, leading_lines = Layout(upload.stream), 0
        else:
            layout, leading_lines = layouts.recognise(upload.stream, content)
        if isinstance(layout.time, str) and not upload.named_at:
            raise RefusedFileError(f"its name has no time, which {upload.stream.name} rows need")
        if layout.time == "prefix" and content.size > _MAX_LOG_MIB << 20:
            raise RefusedFileError(f"it is larger than {_MAX_LOG_MIB} MiB, the limit for a log")
        return Reading(layout.name, layout, leading_lines, details=upload)

    def read(self, part: Part) -> None:
        layout: Layout = part.parser
        self._record_uploads(part)
        if layout.stream.is_audio:
            return
        if layout.time == "prefix":
            self._check_log(part)
        else:
            self._check(part)
        part.reject("""
            select file_id, line_number, reject_reason from checked where reject_reason is not null
        """)
        self.connection.execute("""
            create or replace temp table hours as
            select file_id, date_trunc('hour', filed_at) as hour, count(*) as line_count
            from checked where reject_reason is null group by all
        """)
        part.count_loaded("select file_id, sum(line_count) from hours group by file_id")
        if layout.time == "prefix":
            self._store_log(part)
        else:
            self._store(layout.table)
        part.note_times(layout.table, "select file_id, hour, false, line_count from hours", "hour")
        self.connection.execute("drop table checked")

    def _upload(self, file: Found) -> Upload:
        if not self._last_path or self._last_path[0] is not file:
            self._last_path = file, self.paths.read(file.path_in_feed)
        return self._last_path[1]

    def _record_uploads(self, part: Part) -> None:
        rows = [
            {
                **file.reading.details._asdict(),
                "file_id": file.file_id,
                "stream": file.reading.details.stream.name,
                "header": ",".join(part.parser.columns) or None,
                "size_bytes": file.content.size,
                "digest": file.content.digest,
            }
            for file in part.files.values()
            if not file.lines_read  # Otherwise this is a later slice of a large file.
        ]
        ledger.insert(self.connection, "phone_uploads", rows)
        self.connection.execute(f"""
            create or replace temp table uploads as
            from raw.phone_uploads
            where file_id between {min(part.files)} and {max(part.files)}
                and stream = {literal(part.parser.stream.name)}
        """)

    def _check(self, part: Part) -> None:
        """Fill `checked`, in which `filed_at` is the time that decides a line's hour."""
        lines = layouts.checked_lines(part.parser, part.latest_time)
        query = f"select *, logged_at as filed_at from ({lines})"
        if part.parser.stream.name == "bluetooth" and part.forgotten.has_any(Kind.DEVICE):
            kept_out = f"if({names_forgotten_device(part.forgotten)}, '{SKIPPED}', null)"
            reason = f"coalesce(reject_reason, {kept_out})"
            query = f"select * replace ({reason} as reject_reason) from ({query})"
        if part.parser.time == "name":
            query = f"""
                select file_id, line_number, text, named_at as filed_at,
                    coalesce(reject_reason, {_name_fault(part)}) as reject_reason
                from ({lines}) inner join uploads using (file_id)
            """
        self.connection.execute(f"create or replace temp table checked as {query}")

    def _store(self, table: str) -> None:
        # The fixes need what the path says on each row. Other rows are spared the space.
        rows = "checked" if table == PLAIN_TABLE else "checked inner join uploads using (file_id)"
        self.connection.execute(f"""
            insert into raw.{table}
            select {", ".join(raw_tables()[table])} from {rows} where reject_reason is null
        """)

    def _check_log(self, part: Part) -> None:
        """A record is a line with a time, or line 1, and the lines without one that follow it."""
        self.connection.execute(f"""
            create or replace temp table checked as
            with logged as (
                select *, coalesce(max(line_number) filter (is_stamped) over so_far, 1) as record,
                    last_value(if(is_stamped, logged_at, null) ignore nulls) over so_far as last_at
                from (
                    select *, logged_at is not null and reject_reason is null as is_stamped
                    from ({layouts.checked_log_lines(part.latest_time)})
                )
                window so_far as (partition by file_id order by line_number)
            )
            select file_id, line_number, text, record, coalesce(last_at, named_at) as filed_at,
                coalesce(reject_reason, if(record = 1, {_name_fault(part)}, null)) as reject_reason
            from logged inner join uploads using (file_id)
        """)

    def _store_log(self, part: Part) -> None:
        self.connection.execute(f"""
            create or replace temp table first_lines as
            select file_id, 1 as line_number, 1 as record, named_at as filed_at from uploads
            where file_id in {list(part.files)} and size_bytes > 0 and {_name_fault(part)} is null;

            insert into hours select file_id, date_trunc('hour', filed_at), 1 from first_lines;

            insert into raw.phone_app_log
            select file_id, record, participant_id, filed_at,
                any_value(text) filter (line_number = record),
                list(text order by line_number) filter (line_number > record)
            from (from checked where reject_reason is null union all by name from first_lines)
            inner join uploads using (file_id)
            group by file_id, record, participant_id, filed_at
        """)


def names_forgotten_device(forgotten: Forgotten) -> str:
    """A condition on the `text` of a Bluetooth line, whose address is its one long cell."""
    return forgotten.condition(Kind.DEVICE, "regexp_extract(text, '[^,]{12,}')")


def _name_fault(part: Part) -> str:
    return layouts.implausible("named_at", part.latest_time, "the time in the file's name")


def _check_audio(upload: Upload) -> None:
    if upload.extension not in _AUDIO_EXTENSIONS:
        raise RefusedFileError(f"{upload.stream.name} files end in .mp4 or .wav")
    tomorrow = datetime.now(UTC).replace(tzinfo=None) + timedelta(days=1)
    if upload.named_at and not layouts.EARLIEST_TIME <= upload.named_at <= tomorrow:
        raise RefusedFileError(f"the time in its name, {upload.named_at}, is implausible")

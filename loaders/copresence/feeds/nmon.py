"""Recordings of nmon, from Linux and AIX.

Sections are joined by tag and their values named by header, so sorted files read alike. A
recording is known by its host and start, and a longer copy takes the place of a shorter one.
"""

import re
from typing import Any

from xxhash import xxh32_intdigest

from copresence.database import scalar
from copresence.errors import RefusedFileError
from copresence.feeds.site_folders import other_site, site_of
from copresence.ingest import ledger
from copresence.ingest.content import Content, read_blocks
from copresence.ingest.feed import SKIPPED, Feed, InputFile, Part, Reading
from copresence.ingest.inbox import Found
from copresence.ingest.times import EARLIEST_TIME, TOO_EARLY, TOO_LATE
from copresence.sql import literal

# Past 150 disks, a section continues under the same name with a number.
_SECTIONS = r"ZZZZ|CPU_ALL|MEM|NET|DISK(?:BUSY|READ|WRITE)\d*"
_SECTION_LINE = re.compile(rf"\n((?:{_SECTIONS}),[^\n]*)".encode())
_NOT_AVAILABLE = ["", "nan", "-nan", "nanq", "inf", "-inf"]


class NmonFeed(Feed):
    name = "nmon"
    sources = ("nmon", "folded")
    tables = (
        *("nmon_recordings", "nmon_snapshots", "nmon_readings"),
        *("folded_counts", "folded_minutes"),
    )
    longer_copy = "replaces"

    def path_data(self, file: Found) -> str:
        return other_site(file, str(self.settings["site_name"]))

    def log_identity(self, file: Found, content: Content) -> str:
        about = _metadata(content)
        if not {"host", "date", "time"} <= about.keys():
            return content.digest
        return repr([about.get(key) for key in ("host", "date", "time", "interval", "command")])

    def may_add_lines(self, file: Found, content: Content, earlier: dict[str, Any]) -> bool:
        stored = f"select line_marks from raw.nmon_recordings where file_id = {earlier['file_id']}"
        known, marks = set(scalar(self.connection, stored)), _line_marks(file, content)
        if marks - known and known - marks:  # A machine with no clock starts at one time each day.
            raise RefusedFileError(
                f"it has the host and start time of the recording {earlier['file_key']}, but other "
                "values; to keep both, put it in a site=NAME folder, or else unload that recording "
                "and load this one"
            )
        return marks > known or (marks == known and content.size > earlier["size_bytes"])

    def recognise(self, file: Found, content: Content) -> Reading:
        about = _metadata(content)
        if not about and content.size:
            raise RefusedFileError("it is not an nmon recording, as it has no AAA lines at its top")
        layout = "nmon_aix" if "AIX" in about else "nmon_linux"
        return Reading(layout, details=(about, _line_marks(file, content)))

    def read(self, part: Part) -> None:
        self.connection.execute(f"""
            create temp table if not exists nmon_lines (
                file_id integer, line_number bigint, is_nmon boolean, cells varchar[]
            );
            insert into nmon_lines
            select
                file_id, line_number, regexp_matches(line, '^([A-Z][^,]*,| *$)'),
                case when regexp_matches(line, '^({_SECTIONS}),') then
                    list_transform(string_split(rtrim(line, ', '), ','), lambda cell: trim(cell))
                end
            from lines
        """)

    def finish(self, part: Part) -> None:
        self._judge_lines(part)
        for (file_id,) in self.connection.execute("""
            select distinct file_id from nmon_rows where section = 'ZZZZ' and fault is null
            group by file_id, tag having count(distinct logged_at) > 1
        """).fetchall():
            part.files[file_id].refusal = (
                "one snapshot tag has two times in it; load recordings as nmon wrote them, "
                "not joined into one file"
            )
        part.reject("select file_id, line_number, fault from nmon_rows where fault is not null")
        part.count_loaded("select file_id, count(*) from nmon_rows where fault is null group by 1")
        self.connection.execute(r"""
            delete from nmon_rows where fault is not null;

            insert into raw.nmon_snapshots
            select *, logged_at::date, lag(logged_at) over (partition by file_id order by tag)
            from (select distinct file_id, tag, logged_at from nmon_rows where section = 'ZZZZ');

            insert into raw.nmon_readings
            select
                file_id, tag, logged_at::date, regexp_replace(section, '\d+$', ''),
                unnest(names), try_cast(unnest(cells) as decimal(18, 3))
            from (
                select distinct on (file_id, tag, section) * from nmon_rows
                where section <> 'ZZZZ' order by line_number
            )
        """)
        part.note_times(
            "nmon_snapshots", "select file_id, logged_at, true, 1 from nmon_rows", "hour"
        )
        ledger.insert(
            self.connection, "nmon_recordings", list(map(_recording, part.files.values()))
        )
        self.connection.execute("drop table nmon_lines; drop table nmon_rows")

    def _judge_lines(self, part: Part) -> None:
        """Give each line its snapshot's time, its header's names, and its fault if it has one."""
        cut_lines = [
            {"file_id": file.file_id, "line_number": file.lines_read}
            for file in part.files.values()
            if file.content.unfinished_line
        ]
        self.connection.execute(rf"""
            create temp table nmon_rows as
            with split as (
                select
                    file_id, line_number, is_nmon, cells[1] as section,
                    {{'file_id': file_id, 'line_number': line_number}} in {cut_lines} as is_cut,
                    try_cast(regexp_extract(cells[2], '^T(\d+)$', 1) as integer) as tag,
                    case when cells[1] = 'ZZZZ' then
                        try_strptime(cells[4] || ' ' || cells[3], '%d-%b-%Y %H:%M:%S')
                    end as stated_at,
                    cells[3:] as cells
                from nmon_lines
            ),
            headers as (
                select
                    file_id, section, cells as names,
                    -- The first header also names the rows that sorting has put above it.
                    case when line_number > min(line_number) over (partition by file_id, section)
                        then line_number else 0 end as line_number
                from split where tag is null and section <> 'ZZZZ' and not is_cut
            ),
            times as (
                select file_id, tag, min(stated_at) as logged_at from split
                where stated_at is not null and not is_cut group by all
            )
            select
                file_id, line_number, section, tag, names, cells,
                coalesce(stated_at, times.logged_at) as logged_at,
                case
                    when is_cut then 'the last line is cut off'
                    when not is_nmon then 'the line belongs to no nmon section'
                    when section = 'ZZZZ' and (tag is null or stated_at is null)
                        then 'the tag or time of the snapshot cannot be read'
                    when tag is null then {literal(SKIPPED)}
                    when times.logged_at is null then 'no ZZZZ line gives the time of its snapshot'
                    when times.logged_at < '{EARLIEST_TIME}' then '{TOO_EARLY}'
                    when times.logged_at > {part.latest_time} then '{TOO_LATE}'
                    when section = 'ZZZZ' then null
                    when names is null then 'its section has no header'
                    when len(cells) <> len(names) then 'it has more or fewer values than its header'
                    when len(list_filter(cells, lambda cell: lower(cell) not in {_NOT_AVAILABLE}
                        and try_cast(cell as decimal(18, 3)) is null)) > 0
                        then 'one of its values is not a number'
                end as fault
            from split
            asof left join headers using (file_id, section, line_number)
            left join times using (file_id, tag)
        """)


def _metadata(content: Content) -> dict[str, str]:
    text = content.first_block.decode(errors="replace")
    return dict(
        reversed(re.findall(r"(?:^|(?<=[\r\n]))AAA,(\w+),([^\r\n]*?)[, ]*(?=[\r\n])", text))
    )


def _line_marks(file: Found, content: Content) -> set[int]:
    """A hash of each finished line that is read. Sorting a copy leaves the set as it is."""
    marks: set[int] = set()
    unfinished = b""
    is_small = content.size <= len(content.first_block)
    try:
        for block in (
            [content.first_block] if is_small else read_blocks(file, "utf-8", content.size)
        ):
            text, _, unfinished = (unfinished + block.replace(b"\r", b"\n")).rpartition(b"\n")
            lines = _SECTION_LINE.findall(b"\n" + text)
            marks.update(xxh32_intdigest(line.rstrip(b", ")) for line in lines)
    except (OSError, EOFError) as error:
        raise RefusedFileError(f"it changed or went away while it was read ({error})") from error
    return marks


def _recording(file: InputFile) -> dict[str, object]:
    about, marks = file.reading.details
    interval = re.fullmatch(r"\d{1,8}", about.get("interval", ""))
    return {
        "file_id": file.file_id,
        "site": site_of(file.found),
        "host": about.get("host", ""),
        "interval_seconds": int(interval[0]) if interval else None,
        "line_marks": sorted(marks),
    }

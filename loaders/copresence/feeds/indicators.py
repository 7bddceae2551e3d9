"""Other sites' indicators, as `copresence export indicators` writes them.

An export overrules earlier ones for its whole range of hours, so it loads whole or not at all.
"""

import tempfile
from pathlib import Path

import duckdb

from copresence.database import scalar
from copresence.errors import RefusedFileError
from copresence.feeds.site_folders import ALL_SITES
from copresence.ingest.content import Content, read_blocks
from copresence.ingest.feed import Feed, InputFile, Part, Reading
from copresence.ingest.inbox import Found
from copresence.ingest.times import EARLIEST_TIME
from copresence.sql import literal

EXPORT_FORMAT = "copresence-indicators-1"
EXPORT_COLUMNS = {
    # The same for all rows of a site.
    "format": "varchar",
    "site": "varchar",
    "machine": "varchar",
    "exported_at": "timestamp",
    "range_first_hour_at": "timestamp",
    "range_last_hour_at": "timestamp",
    "includes_devices": "boolean",
    "site_row_count": "bigint",
    # One hour's value, or a folded total of the hours from first to last.
    "is_folded": "boolean",
    "first_hour_at": "timestamp",
    "last_hour_at": "timestamp",
    "local_period": "timestamp",
    "feed": "varchar",
    "indicator": "varchar",
    "subject": "varchar",
    "detail": "varchar",
    "value": "bigint",
}
_MAY_BE_EMPTY = ("subject", "detail")
_NOT_AN_EXPORT = "it is not a file as `copresence export indicators` writes it"


class IndicatorsFeed(Feed):
    name = "indicators"
    sources = ("indicators",)
    tables = ("indicator_exports", "indicator_rows")

    def is_text(self, file: Found) -> bool:
        return False

    def recognise(self, file: Found, content: Content) -> Reading:
        if content.first_block.startswith(b"PAR1"):
            return Reading("parquet")
        if b"range_first_hour_at" not in content.first_block[:1000]:
            raise RefusedFileError(_NOT_AN_EXPORT)
        return Reading("csv")

    def read(self, part: Part) -> None:
        for file in part.files.values():
            try:
                self._stage(file)
                self._check_rows(file, part)
                self._check_sites()
                self._store(file)
            except RefusedFileError as error:
                file.refusal = str(error)

    def _stage(self, file: InputFile) -> None:
        """A failed statement would end the batch's transaction, so another connection reads."""
        with tempfile.TemporaryDirectory() as folder, self.connection.cursor() as reader:
            # A copy, which is unpacked, cannot change, and has no wildcard in its name.
            copy = Path(folder) / "export"
            with copy.open("wb") as out:
                out.writelines(read_blocks(file.found, None, file.content.size))
            reader.execute("set timezone = 'UTC'")
            try:
                rows = reader.sql(_typed_rows(file.reading.layout, copy)).to_arrow_table()
            except duckdb.OutOfMemoryException:
                raise
            except duckdb.BinderException as error:
                cause = "its header lacks a column or is not its first line"
                raise RefusedFileError(f"{_NOT_AN_EXPORT} ({cause})") from error
            except duckdb.Error as error:
                cause = str(error).splitlines()[0].replace(str(copy), file.found.name)
                raise RefusedFileError(f"{_NOT_AN_EXPORT} ({cause})") from error
        self.connection.register("export", rows)

    def _check_rows(self, file: InputFile, part: Part) -> None:
        missing = " ".join(
            f"when {name} is null then 'its {name} is missing or cannot be read'"
            for name in EXPORT_COLUMNS
        )
        faults = self.connection.execute(f"""
            select row_number, case
                when format not like 'copresence-%' then 'it was added or edited after the export'
                when format <> {literal(EXPORT_FORMAT)}
                    then 'its format is not {EXPORT_FORMAT}, so upgrade copresence here'
                {missing}
                when greatest(exported_at, range_last_hour_at, local_period - interval 1 day)
                    > {part.latest_time}
                    then 'its time is in the future, so set the clock of ' || machine
                -- The local hour of the earliest time can start before it.
                when least(first_hour_at + interval 1 day, local_period + interval 1 year)
                    < '{EARLIEST_TIME}'
                    then 'its time is before {EARLIEST_TIME}'
                when first_hour_at < range_first_hour_at or last_hour_at > range_last_hour_at
                    then 'its hour is outside the range that the file claims'
            end as fault
            from export where fault is not null order by row_number limit 1
        """).fetchall()
        for row_number, fault in faults:
            raise RefusedFileError(f"row {row_number:,} cannot be used: {fault}")
        self.connection.execute("""
            create or replace temp table export_sites as
            select
                site, machine, exported_at, range_first_hour_at, range_last_hour_at,
                includes_devices, site_row_count, count(*) as rows_found,
                count(distinct (is_folded, first_hour_at, feed, indicator, subject, detail))
                    as distinct_rows
            from export group by all
        """)
        counts = self.connection.execute("""
            select count(*), count(distinct site), sum(rows_found),
                bool_and(site_row_count = rows_found and distinct_rows = rows_found)
            from export_sites
        """).fetchall()
        ((claims, sites, file.lines_loaded, is_complete),) = counts
        if claims != sites or not is_complete:
            raise RefusedFileError("it was cut off or edited after its export; copy it again")

    def _check_sites(self) -> None:
        own = scalar(
            self.connection,
            "select min(site) from export_sites where site in (?, ?)",
            [str(self.settings["site_name"]), ALL_SITES],
        )
        if own is not None:
            raise RefusedFileError(
                f"it is an export of {own}, which is the name of a site whose data is kept here; "
                "give each site its own site_name"
            )
        clashes = self.connection.execute("""
            select new.site, new.machine, known.machine,
                greatest(new.range_first_hour_at, known.first_hour_at),
                least(new.range_last_hour_at, known.last_hour_at)
            from export_sites as new
            inner join raw.indicator_exports as known
                on new.site = known.site and new.machine <> known.machine
                and new.range_first_hour_at <= known.last_hour_at
                and known.first_hour_at <= new.range_last_hour_at
            order by all limit 1
        """).fetchall()
        for site, machine, other, first, last in clashes:
            raise RefusedFileError(
                f"the machines {machine} and {other} both claim the site {site} from "
                f"{first:%Y-%m-%d %H:%M} to {last:%Y-%m-%d %H:%M} UTC. Give cloned cards each "
                f"their own site_name; if it is one machine, export with --machine {other}"
            )

    def _store(self, file: InputFile) -> None:
        self.connection.execute(f"""
            insert into raw.indicator_exports
            select
                {file.file_id}, site, machine, exported_at, range_first_hour_at,
                range_last_hour_at, includes_devices, site_row_count
            from export_sites;

            insert into raw.indicator_rows
            select
                {file.file_id}, site, is_folded, first_hour_at, last_hour_at, local_period,
                feed, indicator, subject, detail, value
            from export order by is_folded, site, first_hour_at
        """)
        file.lines_skipped = int(file.reading.layout == "csv")
        file.lines_read = file.lines_loaded + file.lines_skipped


def _typed_rows(layout: str, path: Path) -> str:
    source = f"read_parquet({literal(path)})"
    if layout == "csv":
        source = f"""read_csv(
            {literal(path)}, header=true, delim=',', quote='"', escape='"', all_varchar=true
        )"""
    columns = []
    for name, kind in EXPORT_COLUMNS.items():
        value = f"try_cast({name} as {kind})"
        if layout == "csv" and kind == "varchar":  # Undo the guard against spreadsheet formulas.
            value = rf"regexp_replace({name}, '^''(''*[=+\-@\t\r])', '\1')"
        elif layout == "csv" and kind == "bigint":  # DuckDB would round 1.5 and 1.2E+12.
            value = rf"case when regexp_full_match({name}, '-?\d+') then {value} end"
        elif layout == "csv" and kind == "timestamp":  # 01/02/03 could be any of three dates.
            value = rf"case when regexp_matches({name}, '^\d{{4}}-') then {value} end"
        columns.append(
            f"coalesce({value}, '') as {name}" if name in _MAY_BE_EMPTY else f"{value} as {name}"
        )
    return f"select row_number() over () as row_number, {', '.join(columns)} from {source}"

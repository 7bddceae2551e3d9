"""The bytes of the CSV files: each row's uploaded text, behind its time in two forms."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from itertools import groupby

from copresence.database import Connection, scalar
from copresence.exports.phones.listing import WantedFile
from copresence.sql import literal

_ROWS_PER_QUERY = 1_000_000
_TIMES = "timestamp || ',' || strftime(utc_time, '%Y-%m-%dT%H:%M:%S.%g') || ','"


def csv_contents(
    published: Connection, files: Sequence[WantedFile]
) -> Iterator[tuple[WantedFile, bytes]]:
    """`files` are in order of stream and time."""
    for batch in _batches(files):
        if batch[0].stream == "survey_answers":
            yield from _submissions(published, batch)
        else:
            yield from _hours(published, batch)


def _batches(files: Sequence[WantedFile]) -> Iterator[list[WantedFile]]:
    for _, of_stream in groupby(files, lambda file: file.stream):
        batch: list[WantedFile] = []
        rows = 0
        for file in of_stream:
            if batch and rows + file.row_count > _ROWS_PER_QUERY:
                yield batch
                batch, rows = [], 0
            batch.append(file)
            rows += file.row_count
        yield batch


def _submissions(
    published: Connection, files: Sequence[WantedFile]
) -> Iterator[tuple[WantedFile, bytes]]:
    keys = "participant_id, survey_id, started_at, number"
    for position, content in published.execute(f"""
        select position, encode(
            min(uploaded_header) || chr(10)
            || string_agg(uploaded_text, chr(10) order by answer_number)
        )
        from (
            select *, date_trunc('second', utc_time) as started_at, submission_number as number
            from phones.fct_survey_answers
        )
        inner join {_as_table(published, files)} using ({keys})
        group by position
    """).fetchall():
        yield files[position], content


def _hours(
    published: Connection, files: Sequence[WantedFile]
) -> Iterator[tuple[WantedFile, bytes]]:
    for position, headers, lines in published.execute(f"""
        select position, list(distinct uploaded_header), {_lines("uploaded_text")}
        from {_rows(published, files)} group by position
    """).fetchall():
        header = headers[0]
        if len(headers) > 1:
            header, lines = _under_one_header(published, files[position], headers)
        yield files[position], f"timestamp,UTC time,{header}\n".encode() + lines


def _under_one_header(
    published: Connection, file: WantedFile, headers: Sequence[str]
) -> tuple[str, bytes]:
    """For the hour in which someone changes phones. Only values under a wrong name are moved."""
    widest_first = sorted(headers, key=lambda header: (-header.count(","), header))
    names = dict.fromkeys(name for header in widest_first for name in header.split(","))
    header = ",".join(names)
    moved = ", ".join(
        "coalesce(string_split(uploaded_text, ',')"
        f"[list_position(string_split(uploaded_header, ','), {literal(name)})], '')"
        for name in names
    )
    text = f"""
        case when starts_with({literal(header + ",")}, uploaded_header || ',') then uploaded_text
        else concat_ws(',', {moved}) end
    """
    return header, scalar(published, f"select {_lines(text)} from {_rows(published, [file])}")


def _lines(text: str) -> str:
    return f"encode(string_agg({_TIMES} || {text}, chr(10) order by timestamp, uploaded_text))"


def _rows(published: Connection, files: Sequence[WantedFile]) -> str:
    source = f"* from phones.rpt_phone_rows where stream = {literal(files[0].stream)}"
    keys = "participant_id, started_at"
    if files[0].stream == "survey_timings":
        survey = "coalesce(survey_id, 'unknown_survey_id') as survey_id"
        source, keys = f"* replace ({survey}) from phones.fct_survey_timings", f"{keys}, survey_id"
    return f"""
        (
            select *, date_trunc('hour', utc_time) as started_at from (select {source})
            where utc_time >= timestamp '{files[0].started_at}'
                and utc_time < timestamp '{files[-1].started_at + timedelta(hours=1)}'
        )
        inner join {_as_table(published, files)} using ({keys})
    """


def _as_table(published: Connection, files: Sequence[WantedFile]) -> str:
    import pyarrow as pa

    names = ("participant_id", "survey_id", "started_at", "number")
    columns = {name: [getattr(file, name) for file in files] for name in names}
    published.register("listed", pa.table({"position": range(len(files)), **columns}))
    # A table's size is known, so that the join is built on it.
    published.execute("create or replace temp table wanted as from listed")
    return "wanted"

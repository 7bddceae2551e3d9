"""The SQL that reads a time. Times with a zone become UTC; the others stay as written."""

import duckdb

from copresence.sql import literal

# Earlier times come from unset clocks, or from seconds that were read as milliseconds.
EARLIEST_TIME = "2000-01-01"
TOO_EARLY = f"the time is before {EARLIEST_TIME}"
TOO_LATE = "the time is in the future"

_MICROSECONDS = {"epoch_s": 1_000_000, "epoch_ms": 1_000, "epoch_us": 1}
_YEAR_FIRST = r"'^\s*\d{4}[-/]\d'"
# Spellings with one reading only. 03/04/2025 has two, so it needs a time_format.
_SPELLINGS = [
    f"{date} {time}"
    for date in ("%d.%m.%Y", "%d %b %Y", "%d %B %Y", "%d-%b-%Y", "%b %d, %Y", "%B %d, %Y")
    for time in ("%H:%M:%S", "%H:%M", "%H:%M:%S.%f", "%I:%M:%S %p", "%I:%M %p")
]
_YEAR_10000 = 253_402_300_800


def check_time_format(time_format: object) -> None:
    if time_format not in ("auto", "iso", *_MICROSECONDS):
        try:
            duckdb.execute(f"select {time_sql(literal('x'), str(time_format))}")
            is_pattern = "%" in str(time_format)
        except duckdb.Error:
            is_pattern = False
        if not is_pattern:
            raise ValueError(
                f"time_format {time_format} is not known; use auto, iso, epoch_s, epoch_ms, "
                'epoch_us or a strptime pattern such as "%d/%m/%Y %H:%M"'
            )


def time_sql(text: str, time_format: str | None) -> str:
    """A timestamp, or null where `text` is not one."""
    if time_format in _MICROSECONDS:
        return _epoch_sql(text, _MICROSECONDS[time_format])
    iso = (
        f"case when regexp_matches({text}, {_YEAR_FIRST}) "
        f"then try_cast({text} as timestamptz)::timestamp end"
    )
    if time_format == "iso":
        return iso
    if time_format in (None, "auto"):
        # As seconds, 1e11 is the year 5138; as milliseconds, 1973.
        return f"""
            case when {_is_plain_sql(text)} then try_cast({text} as timestamp)
            when try_cast({text} as bigint) is null
                then coalesce({iso}, {_spelled_sql(text)})
            when try_cast({text} as bigint) < 1e11 then {time_sql(text, "epoch_s")}
            else {time_sql(text, "epoch_ms")} end
        """
    return f"try_strptime(trim({text}), {literal(time_format)})::timestamp"


def is_local_sql(text: str, time_format: str | None) -> str:
    """Whether `text` names no zone, which leaves it to the site's."""
    if time_format in _MICROSECONDS:
        return "false"
    if time_format in (None, "auto", "iso"):
        return rf"""
            case when {_is_plain_sql(text)} then true
            when try_cast({text} as bigint) is not null then false
            when regexp_matches({text}, {_YEAR_FIRST})
                then regexp_full_match({text}, '\s*[\d/-]+([T ]+[\d:.]+)?\s*')
            else true end
        """
    return "false" if "%z" in str(time_format).lower() else "true"


def _spelled_sql(text: str) -> str:
    return f"try_strptime(trim({text}), {_SPELLINGS})"


def _is_plain_sql(text: str) -> str:
    """A quick test for how databases write a time with no zone, which is the quickest to read."""
    seconds = "2???-??-?? ??:??:[0-9][0-9]"
    return f"""
        case strlen({text}) when 19 then {text} glob '{seconds}'
        when 23 then {text} glob '{seconds}.[0-9][0-9][0-9]' end
    """


def _epoch_sql(text: str, microseconds: int) -> str:
    limit = _YEAR_10000 * 1_000_000 // microseconds
    # DuckDB would read 1.74E+12, which a spreadsheet has rounded, as a number.
    return rf"""
        case when not contains({text}, '.') then
            try(make_timestamp(try_cast({text} as ubigint)::bigint * {microseconds}))
        when regexp_full_match({text}, '\s*\d+\.\d*\s*') and try_cast({text} as double) < {limit}
            then make_timestamp((try_cast({text} as decimal(28, 6)) * {microseconds})::bigint)
        end
    """

"""The SQL that reads a time. Times with a zone become UTC; the others stay as written."""

import duckdb

from copresence.sql import literal

# Earlier times come from unset clocks, or from seconds that were read as milliseconds.
EARLIEST_TIME = "2000-01-01"

_MICROSECONDS = {"epoch_s": 1_000_000, "epoch_ms": 1_000, "epoch_us": 1}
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
    # The year has to come first and in full: 03/04/25 could be any of three dates.
    iso = (
        rf"case when regexp_matches({text}, '^\s*\d{{4}}[-/]\d') "
        f"then try_cast({text} as timestamptz)::timestamp end"
    )
    if time_format == "iso":
        return iso
    if time_format in (None, "auto"):
        # As seconds, 1e11 is the year 5138; as milliseconds, 1973.
        return f"""
            case when try_cast({text} as bigint) is null then {iso}
            when try_cast({text} as bigint) < 1e11 then {time_sql(text, "epoch_s")}
            else {time_sql(text, "epoch_ms")} end
        """
    return f"try_strptime(trim({text}), {literal(time_format)})::timestamp"


def is_local_sql(text: str, time_format: str | None) -> str:
    """Whether `text` names no zone, which leaves it to the site's."""
    if time_format in _MICROSECONDS:
        return "false"
    if time_format in (None, "auto", "iso"):
        return rf"regexp_full_match({text}, '\s*\d{{4}}[-/]\d+[-/]\d+([T ]+[\d:.]+)?\s*')"
    return "false" if "%z" in str(time_format).lower() else "true"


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

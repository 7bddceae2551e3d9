"""Write a site's indicators for a hub, which reads them with feeds/indicators.py."""

import socket
import uuid
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from copresence.database import open_published, scalar
from copresence.errors import UserError
from copresence.exports.files import write_csv, writing
from copresence.feeds.indicators import EXPORT_COLUMNS, EXPORT_FORMAT
from copresence.site import Site
from copresence.sql import literal

_BOARD_SERIAL = Path("/sys/firmware/devicetree/base/serial-number")
_MADE_UP_ADDRESS = 1 << 40


def export_indicators(site: Site, out: Path, *, machine: str | None, include_devices: bool) -> int:
    """Returns the number of rows written."""
    if out.suffix.lower() not in (".parquet", ".csv"):
        raise UserError(f"{out} must end in .parquet or .csv, which decides its format.")
    is_wanted = "true" if include_devices else "feed in ('web', 'nmon')"
    rows = f"""
        select
            site, false as is_folded, hour_started_at as first_hour_at,
            hour_started_at as last_hour_at, local_date + to_hours(hour) as local_period,
            feed, indicator, subject, detail, value
        from usage.fct_indicators where {is_wanted}
        union all
        select
            site, true, first_hour_at, last_hour_at, year_start,
            feed, indicator, subject, detail, value
        from usage.fct_folded_indicators where {is_wanted}
    """
    query = f"""
        select {", ".join(EXPORT_COLUMNS)}
        from ({rows})
        inner join (
            select
                {literal(EXPORT_FORMAT)} as format, site,
                {literal(machine or machine_name(site))} as machine,
                now()::timestamp as exported_at,
                min(first_hour_at) as range_first_hour_at, max(last_hour_at) as range_last_hour_at,
                {include_devices} as includes_devices, count(*) as site_row_count
            from ({rows}) group by site
        ) using (site)
        order by site, is_folded, first_hour_at, feed, indicator, subject, detail
    """
    with open_published(site) as published:
        count: int = scalar(published, f"select count(*) from ({rows})")
        if not count:
            hint = "" if include_devices else " Those from people's devices need --include-devices."
            raise UserError(f"There are no indicators to export.{hint}")
        with writing(out) as draft:
            if out.suffix.lower() == ".csv":
                write_csv(published, query, draft)
            else:
                published.execute(
                    f"copy ({query}) to {literal(draft)} (format parquet, compression zstd)"
                )
    return count


def machine_name(site: Site) -> str:
    """A cloned card has the host name and every file of its original, so the hardware is asked."""
    hardware = b""
    with suppress(OSError):
        hardware = _BOARD_SERIAL.read_bytes()
    if not hardware and not uuid.getnode() & _MADE_UP_ADDRESS:
        hardware = uuid.getnode().to_bytes(6)
    return f"{socket.gethostname()}-{sha256(hardware + bytes(site.folder)).hexdigest()[:8]}"

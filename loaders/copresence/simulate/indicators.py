"""The indicators feed: an export from the campus's field station, which has a hotspot too."""

from datetime import UTC, datetime
from pathlib import Path

import duckdb

from copresence.feeds.indicators import EXPORT_FORMAT
from copresence.simulate.campus import Campus
from copresence.simulate.clock import SECOND
from copresence.simulate.web import Hotspot, requests_on
from copresence.sql import literal

SITE = "field-station"


def write(campus: Campus, site_dir: Path, *, truth: bool = True) -> None:
    """Write one export of the last day, with the indicators that count requests."""
    inbox = site_dir / "inbox" / "indicators"
    inbox.mkdir(parents=True, exist_ok=True)
    exported_at = datetime.fromtimestamp(campus.instant(campus.days) / SECOND, UTC)
    with duckdb.connect() as connection:
        connection.register("requests", requests_on(campus, Hotspot(30, 3), campus.days - 1))
        connection.execute(f"""
            set timezone = {literal(campus.timezone)};
            create table hours as
            select
                timezone('UTC', local_period::timestamptz) as hour_at, local_period, indicator,
                if(indicator like 'package%', package, '') as subject, count(*) as value
            from (
                select
                    *, date_trunc('hour', timezone('UTC', requested_at)::timestamp) as local_period
                from requests
            )
            inner join (
                values ('requests', '%'), ('pages_opened', 'page'),
                    ('package_pages_opened', 'page'), ('package_home_visits', 'home')
            ) as counted (indicator, roles) on role like roles
            group by all;

            copy (
                select
                    {literal(EXPORT_FORMAT)} as format, {literal(SITE)} as site,
                    'simulated' as machine, timestamp '{exported_at:%Y-%m-%d %H:%M}' as exported_at,
                    min(hour_at) over () as range_first_hour_at,
                    max(hour_at) over () as range_last_hour_at,
                    false as includes_devices, count(*) over () as site_row_count,
                    false as is_folded, hour_at as first_hour_at, hour_at as last_hour_at,
                    local_period, 'web' as feed, indicator, subject, '' as detail, value
                from hours order by all
            ) to {literal(inbox / f"{SITE}.csv")}
        """)

"""The published file, as it is when a page starts to draw."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import pandas as pd

from copresence.database import (
    Connection,
    connect_without_disk,
    reach_cluster_storage,
    records,
    scalar,
)
from copresence.errors import UserError
from copresence.site import Site
from copresence.sql import literal


@dataclass(frozen=True)
class Publication:
    site: Site
    connection: Connection
    site_name: str
    site_timezone: str
    published_at: datetime
    is_simulated: bool

    def frame(self, query: str, **parameters: object) -> pd.DataFrame:
        return self.connection.execute(query, parameters).df()

    def rows(self, query: str, **parameters: object) -> list[dict[str, Any]]:
        return records(self.connection, query, parameters)

    def column(self, query: str, **parameters: object) -> list[Any]:
        return [row[0] for row in self.connection.execute(query, parameters).fetchall()]

    def value(self, query: str, **parameters: object) -> Any:
        return scalar(self.connection, query, parameters)


@contextmanager
def open_publication(site: Site) -> Iterator[Publication]:
    """Attaches the file to a new engine. Opening it by path would share the engine of any page
    that is still drawing, and with it a file that a run has since replaced."""
    if not site.published.exists():
        raise UserError(
            "Nothing is published yet. Put files in the site's inbox and run `copresence run`."
        )
    with connect_without_disk() as connection:
        reach_cluster_storage(connection, site)
        connection.execute(f"attach {literal(site.published)} as published (read_only)")
        connection.execute("use published")
        (stamp,) = records(
            connection,
            "select site_name, site_timezone, published_at, is_simulated from audit.publication",
        )
        yield Publication(site, connection, **stamp)

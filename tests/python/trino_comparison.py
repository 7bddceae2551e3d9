"""Compare a site on Trino with its twin on DuckDB."""

import duckdb
import pytest

from copresence.database import open_published
from copresence.site import Site

# The times of loads and builds, and a checksum whose value is the engine's own.
UNCOMPARED = (
    *("loaded_at", "published_at", "content_hash"),
    *("dbt_scd_id", "dbt_updated_at", "dbt_valid_from", "dbt_valid_to"),
)


def published_columns(site):
    with duckdb.connect(site.folder / "published.duckdb", read_only=True) as published:
        return dict(
            published.execute("""
                select schema_name || '.' || table_name,
                    list((column_name, data_type, comment) order by column_index)
                from duckdb_columns() where not internal group by 1
            """).fetchall()
        )


def assert_same_marts(on_duckdb, on_trino, cluster, catalog):
    """Row for row, both as Trino's readers see them and in the file that the site published."""
    tables = published_columns(on_duckdb)
    assert published_columns(on_trino) == tables
    assert len(tables) > 60
    differences = {}
    for table, columns in tables.items():
        names = ", ".join(f'"{name}"' for name, *_ in columns if name not in UNCOMPARED)
        query = f"select {names} from {table}"
        expected = _in_order(on_duckdb.query(query))
        with open_published(Site(on_trino.folder)) as published:
            found = {"published": published.execute(query).fetchall()}
        if table not in ("audit.publication", "audit.aggregate_rules"):
            found["trino"] = cluster.query(f"select {names} from {catalog}.{table}")
        for place, rows in found.items():
            if difference := _first_difference(expected, _in_order(rows)):
                differences[f"{place}: {table}"] = difference
    assert differences == {}


def _in_order(rows):
    def key(row):
        return [repr(round(cell, 6) + 0.0 if isinstance(cell, float) else cell) for cell in row]

    return sorted(rows, key=key)


def _first_difference(expected, found):
    if len(expected) != len(found):
        return f"{len(found)} rows, not {len(expected)}"
    for one, other in zip(expected, found, strict=True):
        # The engines' logarithms, and sums of fractions, may differ in the last digits.
        if one == other:
            continue
        close = [pytest.approx(c, rel=1e-12) if isinstance(c, float) else c for c in one]
        if list(other) != close:
            return f"{other}, not {one}"
    return None

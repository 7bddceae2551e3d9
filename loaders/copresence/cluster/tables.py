"""The cluster's published tables: their columns, and the Parquet files that hold their rows."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from copresence.cluster.connection import Cluster
from copresence.cluster.manifest import Node
from copresence.errors import ExitCode, UserError
from copresence.sql import literal

# Each is a stage or two of the query, and Trino allows 150.
_TABLES_PER_QUERY = 30


@dataclass(eq=False)
class Table:
    node: Node
    types: dict[str, str] = field(default_factory=dict)
    files: list[str] = field(default_factory=list)


def published_tables(cluster: Cluster, nodes: list[Node]) -> list[Table]:
    """Those that DuckDB would have built in warehouse.duckdb, with their types and files."""
    built = cluster.tables()
    tables = [
        Table(node) for node in nodes if node.is_published and (node.schema, node.alias) in built
    ]
    _add_types(cluster, tables)
    # An update or a merge leaves rows in their files and lists them elsewhere as gone.
    if with_dead_rows := _add_files(cluster, tables):
        for table in with_dead_rows:
            relation = cluster.relation(table.node.schema, table.node.alias)
            cluster.query(f"alter table {relation} execute optimize")
        for table in _add_files(cluster, with_dead_rows):
            raise UserError(
                f"The files of {table.node.schema}.{table.node.alias} do not match its rows. "
                "Run `copresence run --full-refresh`. Nothing was published.",
                ExitCode.BUILD_FAILED,
            )
    return tables


def _add_types(cluster: Cluster, tables: list[Table]) -> None:
    by_name = {(table.node.schema, table.node.alias): table for table in tables}
    for schema, name, column, kind in cluster.query(f"""
        select table_schema, table_name, column_name, data_type
        from {cluster.catalog}.information_schema.columns
        where table_schema in ({", ".join({literal(table.node.schema) for table in tables})})
        order by ordinal_position
    """):
        if table := by_name.get((schema, name)):
            declared = table.node.columns.get(column, {}).get("data_type")
            table.types[column] = declared if table.node.is_of_package and declared else kind


def _add_files(cluster: Cluster, tables: list[Table]) -> list[Table]:
    """Returns the tables whose files have another number of rows than they have."""

    def files(table: Table) -> str:
        listing = cluster.relation(table.node.schema, f"{table.node.alias}$files")
        return f"array_agg(file_path), sum(record_count) from {listing} where content = 0"

    def count(table: Table) -> str:
        if table.node.is_by_period:  # Its state saves counting all history.
            return f"sum(row_count) from {cluster.relation('state', table.node.alias)}"
        return f"count(*) from {cluster.relation(table.node.schema, table.node.alias)}"

    sizes = {table: size for table, (size,) in _ask_each(cluster, tables, count)}
    wrong = []
    for table, (urls, size) in _ask_each(cluster, tables, files):
        table.files = sorted(map(_as_duckdb_path, urls or ()))
        if (size or 0) != sizes[table]:
            wrong.append(table)
    return wrong


def _as_duckdb_path(url: str) -> str:
    return re.sub("^s3[an]:", "s3:", re.sub("^file:(//)?", "", url))


def _ask_each(
    cluster: Cluster, tables: list[Table], question: Callable[[Table], str]
) -> Iterator[tuple[Table, list[Any]]]:
    numbered = list(enumerate(tables))
    for first in range(0, len(tables), _TABLES_PER_QUERY):
        some = numbered[first : first + _TABLES_PER_QUERY]
        query = " union all ".join(f"select {number}, {question(table)}" for number, table in some)
        for number, *answer in cluster.query(query):
            yield tables[number], answer

"""Point warehouse.duckdb at the tested tables of the cluster, so that it can be published as ever.

Incremental tables become views over the Parquet files that they have now. Iceberg never changes a
file, so these stay as tested while the next run writes. The others are copied.
"""

import re

from copresence.cluster.tables import Table
from copresence.database import Connection, connect, transaction
from copresence.site import Site
from copresence.sql import identifier, literal

# As an alias in a view, this tells a link from a view that someone else made.
_LINK = "copresence_link"
_LINK_TO_HISTORY = f"{_LINK}_to_history"


def link(site: Site, tables: list[Table], *, with_rows: bool = True) -> None:
    """Without rows, dbt can build views on the links although it cannot read the storage."""
    with connect(site.warehouse, site) as warehouse, transaction(warehouse):
        existing = warehouse.execute(f"""
            select schema_name, table_name, 'table', false from duckdb_tables()
            union all
            select schema_name, view_name, 'view', contains(sql, '{_LINK}') from duckdb_views()
        """).fetchall()
        names = {(table.node.schema, table.node.alias) for table in tables}
        for schema, name, kind, is_link in existing:
            if is_link or (schema.lower(), name.lower()) in names:
                warehouse.execute(f"drop {kind} {identifier(schema)}.{identifier(name)}")
        for table in tables:
            warehouse.execute(_definition(table, with_rows=with_rows))


def has_links(site: Site) -> bool:
    with connect(site.warehouse) as warehouse:
        return bool(_links(warehouse, _LINK))


def unlink(site: Site) -> None:
    """For the way back to DuckDB: copy the rows that no build there could make again."""
    with connect(site.warehouse, site) as warehouse, transaction(warehouse):
        for relation in _links(warehouse, _LINK_TO_HISTORY):
            warehouse.execute(f"""
                create or replace temp table linked as from {relation};
                drop view {relation};
                create table {relation} as from linked
            """)


def _links(warehouse: Connection, alias: str) -> list[str]:
    views = warehouse.execute(
        f"select schema_name, view_name from duckdb_views() where contains(sql, '{alias}')"
    ).fetchall()
    return [f"{identifier(schema)}.{identifier(name)}" for schema, name in views]


def _definition(table: Table, *, with_rows: bool) -> str:
    is_copied = table.node.materialization != "incremental"
    kind = "table" if is_copied else "view"
    relation = f"{identifier(table.node.schema)}.{identifier(table.node.alias)}"
    query = _rows(table) if table.files and (with_rows or is_copied) else _no_rows(table)
    comments = [
        f"comment on column {relation}.{identifier(name)} is {literal(column['description'])};"
        for name, column in table.node.columns.items()
        if name in table.types
    ]
    return f"""
        create schema if not exists {identifier(table.node.schema)};
        create {kind} {relation} as {query};
        comment on {kind} {relation} is {literal(table.node.description)};
        {" ".join(comments)}
    """


def _rows(table: Table) -> str:
    cells = [
        f"{identifier(name)}::{kind} as {identifier(name)}"
        if table.node.is_of_package
        else identifier(name)
        for name, kind in table.types.items()
    ]
    # A day's files are in a folder that names it, which lets a query skip them unopened. Other
    # tables may have gained columns since their first files.
    is_by_day = table.node.is_by_period
    options = f"hive_partitioning = {is_by_day}, union_by_name = {not is_by_day}"
    alias = _LINK_TO_HISTORY if table.node.has_history else _LINK
    paths = ", ".join(map(literal, table.files))
    return f"select {', '.join(cells)} from read_parquet([{paths}], {options}) as {alias}"


def _no_rows(table: Table) -> str:
    cells = [
        f"null::{_duckdb_type(kind)} as {identifier(name)}" for name, kind in table.types.items()
    ]
    return f"select {', '.join(cells)} from range(0) as {_LINK}"


def _duckdb_type(trino_type: str) -> str:
    plain = re.sub(r"^(time|timestamp|varchar|char)\(\d+\)", r"\1", trino_type)
    return "varchar" if plain.startswith(("array", "map", "row")) else plain

"""Point warehouse.duckdb at the tested tables of the cluster, so that it can be published as ever.

Large tables become views over the Parquet files that they have now. Iceberg never changes a file,
so these stay as tested while the next run writes. Small tables and snapshots are copied.
"""

import re

from copresence.cluster.tables import Table
from copresence.database import connect, transaction
from copresence.site import Site
from copresence.sql import identifier, literal

_SIMPLE_TYPE = re.compile(r"\w+(\([\d, ]+\))?( with time zone)?")
# As an alias in a view, this tells a link from a view that someone else made.
_LINK = "copresence_link"


def link(site: Site, tables: list[Table], *, with_rows: bool = True) -> None:
    """Without rows, dbt can build views on the links although it cannot read the storage."""
    with connect(site.warehouse, site) as warehouse, transaction(warehouse):
        existing = warehouse.execute(f"""
            select schema_name, table_name, 'table', false from duckdb_tables()
            union all
            select schema_name, view_name, 'view', contains(sql, '{_LINK}') from duckdb_views()
        """).fetchall()
        names = {(table.schema, table.name) for table in tables}
        for schema, name, kind, is_link in existing:
            if is_link or (schema.lower(), name.lower()) in names:
                warehouse.execute(f"drop {kind} {identifier(schema)}.{identifier(name)}")
        for table in tables:
            warehouse.execute(_definition(table, with_rows=with_rows))


def _definition(table: Table, *, with_rows: bool) -> str:
    is_small = table.is_of_package and table.materialization == "table"
    is_copied = is_small or table.materialization == "snapshot"
    kind = "table" if is_copied else "view"
    relation = f"{identifier(table.schema)}.{identifier(table.name)}"
    query = _rows(table) if table.files and (with_rows or is_copied) else _no_rows(table)
    comments = [
        f"comment on column {relation}.{identifier(name)} is {literal(column['description'])};"
        for name, column in table.node["columns"].items()
        if name in table.types
    ]
    return f"""
        create schema if not exists {identifier(table.schema)};
        create {kind} {relation} as {query};
        comment on {kind} {relation} is {literal(table.node["description"])};
        {" ".join(comments)}
    """


def _rows(table: Table) -> str:
    cells = [
        f"{identifier(name)}::{kind} as {identifier(name)}"
        if table.is_of_package
        else identifier(name)
        for name, kind in table.types.items()
    ]
    # A day's files are in a folder that names it, which lets a query skip them unopened. Other
    # tables may have gained columns since their first files.
    options = f"hive_partitioning = {table.is_by_period}, union_by_name = {not table.is_by_period}"
    paths = ", ".join(map(literal, table.files))
    return f"select {', '.join(cells)} from read_parquet([{paths}], {options}) as {_LINK}"


def _no_rows(table: Table) -> str:
    cells = [
        f"null::{kind if _SIMPLE_TYPE.fullmatch(kind) else 'varchar'} as {identifier(name)}"
        for name, kind in table.types.items()
    ]
    return f"select {', '.join(cells)} from range(0) as {_LINK}"

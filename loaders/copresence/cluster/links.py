"""Point warehouse.duckdb at the tested tables of the cluster, so that it can be published as ever.

Large tables become views over the Parquet files that they have now. Iceberg never changes a file,
so these stay as tested while the next run writes. Small tables and snapshots are copied.
"""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from copresence.cluster.connection import Cluster
from copresence.cluster.manifest import built_tables
from copresence.database import connect, transaction
from copresence.site import Site
from copresence.sql import identifier, literal

_TABLES_PER_QUERY = 40
_SIMPLE_TYPE = re.compile(r"\w+(\([\d, ]+\))?( with time zone)?")
_LINK = "copresence_link"


@dataclass
class Table:
    node: dict[str, Any]  # As in dbt's manifest.
    types: dict[str, str] = field(default_factory=dict)
    data_files: list[str] = field(default_factory=list)
    delete_files: list[str] = field(default_factory=list)

    @property
    def is_copied(self) -> bool:
        kind = self.node["config"]["materialized"]
        return bool(kind == "snapshot" or (kind == "table" and self.is_of_package))

    @property
    def is_of_package(self) -> bool:
        return bool(self.node["package_name"] == "copresence")


def published_tables(site: Site, cluster: Cluster) -> list[Table]:
    """What DuckDB would have built in warehouse.duckdb, views aside."""
    built = sorted(built_tables(site, cluster).items())
    tables = {key: Table(node) for key, node in built if not node["config"]["database"]}
    schemas = ", ".join({literal(schema) for schema, _ in tables})
    for schema, name, column, kind in cluster.query(f"""
        select table_schema, table_name, column_name, data_type
        from {cluster.catalog}.information_schema.columns
        where table_schema in ({schemas}) order by ordinal_position
    """):
        if table := tables.get((schema, name)):
            declared = table.node["columns"].get(column, {}).get("data_type")
            table.types[column] = declared if table.is_of_package and declared else kind
    for (key, is_data), paths in _files(cluster, list(tables)).items():
        (tables[key].data_files if is_data else tables[key].delete_files).extend(paths)
    return list(tables.values())


def link(site: Site, tables: list[Table], *, with_rows: bool = True) -> None:
    """Without rows, dbt can build views on the links although it cannot read the storage."""
    with connect(site.warehouse, site) as warehouse, transaction(warehouse):
        existing = warehouse.execute(f"""
            select schema_name, table_name, 'table', false from duckdb_tables()
            union all
            select schema_name, view_name, 'view', contains(sql, '{_LINK}') from duckdb_views()
        """).fetchall()
        names = {(table.node["schema"].lower(), table.node["alias"].lower()) for table in tables}
        for schema, name, kind, is_link in existing:
            if is_link or (schema.lower(), name.lower()) in names:
                warehouse.execute(f"drop {kind} {identifier(schema)}.{identifier(name)}")
        for table in tables:
            warehouse.execute(_definition(table, with_rows=with_rows or table.is_copied))


def _files(
    cluster: Cluster, keys: list[tuple[str, str]]
) -> dict[tuple[tuple[str, str], bool], list[str]]:
    files = defaultdict(list)
    numbered = enumerate(keys)
    while some := list(islice(numbered, _TABLES_PER_QUERY)):
        query = " union all ".join(
            f"select {number}, content, file_path from {cluster.relation(schema, f'{name}$files')}"
            for number, (schema, name) in some
        )
        for number, content, path in sorted(cluster.query(query)):
            files[keys[number], content == 0].append(path)
    return files


def _definition(table: Table, *, with_rows: bool) -> str:
    node, kind = table.node, "table" if table.is_copied else "view"
    relation = f"{identifier(node['schema'])}.{identifier(node['alias'])}"
    if with_rows and table.data_files:
        cells = [
            f"{identifier(name)}::{kind} as {identifier(name)}"
            if table.is_of_package
            else identifier(name)
            for name, kind in table.types.items()
        ]
        query = f"select {', '.join(cells)} from {_rows(table)}"
    else:
        cells = [
            f"null::{kind if _SIMPLE_TYPE.fullmatch(kind) else 'varchar'} as {identifier(name)}"
            for name, kind in table.types.items()
        ]
        query = f"select {', '.join(cells)} from range(0) as {_LINK}"
    comments = [
        f"comment on column {relation}.{identifier(name)} is {literal(column['description'])};"
        for name, column in node["columns"].items()
        if name in table.types
    ]
    return f"""
        create schema if not exists {identifier(node["schema"])};
        create {kind} {relation} as {query};
        comment on {kind} {relation} is {literal(node["description"])};
        {" ".join(comments)}
    """


def _rows(table: Table) -> str:
    # A day's files are in a folder that names it, which lets a query skip them unopened.
    options = (
        f"hive_partitioning = {table.is_of_package}, union_by_name = {not table.is_of_package}"
    )
    rows = f"read_parquet({_paths(table.data_files)}, {options}) as {_LINK}"
    if not table.delete_files:
        return rows
    name = "regexp_extract({}, '[^/]+$')".format
    return f"""
        {rows}
        anti join read_parquet({_paths(table.delete_files)}, hive_partitioning = false) as gone
        on {name(f"{_LINK}.filename")} = {name("gone.file_path")}
            and {_LINK}.file_row_number = gone.pos
    """


def _paths(urls: list[str]) -> str:
    paths = (re.sub("^s3[an]:", "s3:", re.sub("^file:(//)?", "", url)) for url in urls)
    return f"[{', '.join(map(literal, paths))}]"

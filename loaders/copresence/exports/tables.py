"""The published tables as Parquet files, CSV files or a DuckDB file."""

import csv
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from copresence.database import PUBLISHED_STORAGE_VERSION, Connection, records
from copresence.errors import UserError
from copresence.exports.files import write_csv, writing
from copresence.sql import identifier, literal

PUBLICATION = "audit.publication"
# It describes a folder's files, and marks the folder as an export that the next may replace.
DICTIONARY = "columns.csv"


@dataclass(frozen=True)
class Column:
    name: str
    type: str
    description: str | None


@dataclass(frozen=True)
class Table:
    schema: str
    name: str
    description: str | None
    columns: list[Column]
    query: str

    @property
    def full_name(self) -> str:
        return f"{self.schema}.{self.name}"

    @property
    def relation(self) -> str:
        return f"{identifier(self.schema)}.{identifier(self.name)}"


def published_tables(published: Connection) -> list[Table]:
    """Every table and view, with the descriptions that dbt stored as comments."""
    rows = records(
        published,
        """
        with relations as (
            select table_oid, comment from duckdb_tables()
            union all select view_oid, comment from duckdb_views() where not internal
        )
        select
            schema_name, table_name, relations.comment,
            list([column_name, data_type, columns.comment] order by column_index) as columns
        from duckdb_columns() as columns inner join relations using (table_oid)
        group by all order by schema_name, table_name
        """,
    )
    return [
        Table(
            row["schema_name"],
            row["table_name"],
            row["comment"],
            [Column(*column) for column in row["columns"]],
            f"select * from {identifier(row['schema_name'])}.{identifier(row['table_name'])}",
        )
        for row in rows
    ]


def named(tables: list[Table], names: Sequence[str]) -> list[Table]:
    """Those that a name, a schema or both pick out; all, if there are no names."""

    def matches(table: Table, name: str) -> bool:
        return name.lower() in map(str.lower, (table.schema, table.name, table.full_name))

    for name in names:
        if not any(matches(table, name) for table in tables):
            choices = ", ".join(table.full_name for table in tables)
            raise UserError(f"{name} is not one of the tables that can be exported: {choices}.")
    return [
        table
        for table in tables
        if not names or table.full_name == PUBLICATION or any(matches(table, n) for n in names)
    ]


def write_database(published: Connection, tables: list[Table], out: Path) -> None:
    """Views become tables, so that the file needs nothing of the client that opens it."""
    if out.stem.lower() in {table.schema.lower() for table in tables}:
        raise UserError(
            f"DuckDB could not tell the file {out.name} from its schema {out.stem}. "
            "Choose another name."
        )
    with writing(out) as draft:
        published.execute(
            f"attach {literal(draft)} as exported "
            f"(read_write, storage_version {literal(PUBLISHED_STORAGE_VERSION)})"
        )
        for table in tables:
            copy = f"exported.{table.relation}"
            statements = [
                f"create schema if not exists exported.{identifier(table.schema)}",
                f"create table {copy} as {table.query}",
                *(
                    f"comment on column {copy}.{identifier(column.name)} "
                    f"is {literal(column.description)}"
                    for column in table.columns
                    if column.description
                ),
            ]
            if table.description:
                statements.append(f"comment on table {copy} is {literal(table.description)}")
            published.execute(f"begin; {'; '.join(statements)}; commit")
        published.execute("checkpoint exported; detach exported")
        # DuckDB would replay an earlier file's log into this one.
        out.with_name(f"{out.name}.wal").unlink(missing_ok=True)


def write_folder(published: Connection, tables: list[Table], out: Path, file_format: str) -> None:
    """Nothing of an earlier export stays, so aggregates never lie beside personal tables."""
    earlier = _earlier_export(out)
    files = {f"{quote(table.full_name, safe=' ')}.{file_format}": table for table in tables}
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".draft-", dir=out) as folder:
        draft = Path(folder)
        for name, table in files.items():
            if file_format == "csv":
                write_csv(published, table.query, draft / name)
            else:
                published.execute(
                    f"copy ({table.query}) to {literal(draft / name)} "
                    "(format parquet, compression zstd)"
                )
        write_csv(published, _dictionary_query(files), draft / DICTIONARY)
        for name in earlier - files.keys() - {DICTIONARY}:
            (out / name).unlink()
        for name in (DICTIONARY, *files):
            (draft / name).replace(out / name)


def _earlier_export(out: Path) -> set[str]:
    if not out.exists():
        return set()
    if not out.is_dir():
        raise UserError(f"{out} is a file. Parquet and CSV go into a folder, one file per table.")
    present = {p.name for p in out.iterdir() if p.is_dir() or not p.name.startswith(".")}
    listed = set()
    if DICTIONARY in present:
        with (out / DICTIONARY).open(encoding="utf-8-sig", errors="replace", newline="") as file:
            rows = csv.DictReader(file)
            if "table_description" in (rows.fieldnames or ()):
                listed = {DICTIONARY, *(row.get("file") for row in rows)}
    if others := sorted(present - listed):
        raise UserError(
            f"{out} holds {others[0]}, which is not part of an earlier export. "
            "Name a new or empty folder."
        )
    return present


def _dictionary_query(files: dict[str, Table]) -> str:
    rows = [
        (name, column.name, column.type, column.description, table.description)
        for name, table in files.items()
        for column in table.columns
    ]
    values = ", ".join(
        "(" + ", ".join(literal((cell or "").strip()) for cell in row) + ")" for row in rows
    )
    return (
        f"select * from (values {values}) "
        'as dictionary (file, "column", type, description, table_description)'
    )

"""Keep Parquet copies of the site's tables in shared storage, and Hive tables over them.

A file's name says what it holds. Landing writes the names that are missing and deletes the others,
so it keeps no record, and finishes whatever an interrupted run left.
"""

import re
from hashlib import sha256

from copresence.cluster.connection import Cluster
from copresence.cluster.parts import Part, parts_of_raw, whole
from copresence.cluster.storage import Storage
from copresence.database import Connection, scalar
from copresence.errors import ExitCode, UserError
from copresence.project import raw_tables
from copresence.site import Site
from copresence.sql import identifier, literal

# No model reads these.
_KEPT_AT_THE_SITE = ("builds", "forgotten", "paths", "storage")
# Hive has no unsigned numbers and no time of day, and Iceberg no small numbers.
_CONVERSIONS = {
    "UBIGINT": "{0}::decimal(20, 0)",
    "HUGEINT": "{0}::decimal(38, 0)",
    "STRUCT(clock TIME, rssi DOUBLE)[]": (
        "list_transform({0}, lambda s: struct_pack(clock := epoch_us(s.clock), rssi := s.rssi))"
    ),
}


class Landing:
    def __init__(self, site: Site, cluster: Cluster, storage: Storage, secret: str) -> None:
        self._cluster = cluster
        self._storage = storage
        self._draft = site.state / "landing.parquet"
        self._owner = _digest(f"{secret} owns")
        # A table's comment names the site that made it, and its definition.
        comments = cluster.query(f"""
            select schema_name, table_name, comment from system.metadata.table_comments
            where catalog_name = {literal(f"{cluster.name}_raw")}
                and schema_name in ('raw', 'built')
        """)
        self._comments = {(schema, name): comment for schema, name, comment in comments}
        if any(not str(text).startswith(self._owner) for text in self._comments.values()):
            raise UserError(
                f"The catalog {cluster.name}_raw holds tables that this site did not make. "
                "Give each site catalogs and a metastore of its own."
            )
        self._storage.claim(self._owner)

    def land_raw(self, raw: Connection) -> None:
        for table in raw_tables().keys() - _KEPT_AT_THE_SITE:
            self._land(raw, f"raw.{table}", "raw", table, parts_of_raw(raw, table))

    def land_built(self, connection: Connection, relation: str, name: str) -> str:
        """Returns the name of the copy in Trino."""
        return self._land(connection, relation, "built", name, whole(connection, relation))

    def remove_built(self, name: str) -> None:
        self._storage.remove(f"built/{name}", self._storage.files(f"built/{name}"))

    def _land(
        self, connection: Connection, relation: str, schema: str, name: str, parts: list[Part]
    ) -> str:
        cells = [
            f"{_converted(identifier(column), kind)} as {identifier(column)}"
            for column, kind, *_ in connection.execute(f"describe {relation}").fetchall()
        ]
        query, folder = f"select {', '.join(cells)} from {relation}", f"{schema}/{name}"
        present, shape = self._storage.files(folder), _digest(query)[:6]
        by_stem = {file.rpartition("-")[0]: file for file in present}
        wanted, row_count = set(), 0
        for part in parts or [Part("none", "false")]:  # Hive needs the folder to exist.
            stem = f"{part.name}-{shape}"
            file = by_stem.get(stem) or self._write(
                connection, f"{query} where {part.condition}", folder, stem
            )
            wanted.add(file)
            row_count += int(file.rpartition("-")[2].removesuffix(".parquet"))
        self._storage.remove(folder, present - wanted)
        if row_count != scalar(connection, f"select count(*) from {relation}"):
            raise UserError(
                f"{self._storage.url}/{folder} does not have as many rows as {relation}. "
                "Delete that folder, and run again.",
                ExitCode.BUILD_FAILED,
            )
        return self._declare(connection, query, schema, name)

    def _write(self, connection: Connection, query: str, folder: str, stem: str) -> str:
        options = "format parquet, compression zstd, use_tmp_file false"
        row_count = scalar(connection, f"copy ({query}) to {literal(self._draft)} ({options})")
        self._storage.put(self._draft, folder, file := f"{stem}-{row_count}.parquet")
        return file

    def _declare(self, connection: Connection, query: str, schema: str, name: str) -> str:
        table = f"{self._cluster.raw_catalog}.{schema}.{identifier(name)}"
        columns = ", ".join(
            f"{identifier(column)} {_hive_type(kind)}"
            for column, kind, *_ in connection.execute(f"describe {query}").fetchall()
        )
        location = literal(f"{self._storage.url}/{schema}/{name}")
        comment = f"{self._owner} {_digest(columns + location)}"
        if self._comments.get((schema, name)) != comment:
            if not any(known == schema for known, _ in self._comments):
                self._cluster.query(
                    f"create schema if not exists {self._cluster.raw_catalog}.{schema}"
                )
            if (schema, name) in self._comments:
                self._cluster.query(f"drop table {table}")
            self._cluster.query(f"""
                create table {table} ({columns}) comment '{comment}'
                with (format = 'parquet', external_location = {location})
            """)
            self._comments[schema, name] = comment
        return table


def _converted(column: str, duckdb_type: str) -> str:
    if column in ('"client_id"', '"radio_id"') and duckdb_type == "UBIGINT":  # Only ever joined on.
        return f"({column}::hugeint - 9223372036854775808)::bigint"
    widened = re.sub("U?SMALLINT|TINYINT", "INTEGER", duckdb_type).replace("UINTEGER", "BIGINT")
    return _CONVERSIONS.get(duckdb_type, f"{{0}}::{widened}").format(column)


def _hive_type(duckdb_type: str) -> str:
    if duckdb_type.endswith("[]"):
        return f"array({_hive_type(duckdb_type[:-2])})"
    named = duckdb_type.replace("STRUCT(", "ROW(").replace("FLOAT", "REAL")
    return re.sub(r"\bTIMESTAMP\b", "TIMESTAMP(6)", named)


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]

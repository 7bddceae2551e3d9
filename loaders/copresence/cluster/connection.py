"""The cluster that the site's dbt profile names."""

import logging
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from copresence.errors import ExitCode, UserError
from copresence.project import PROJECT_DIR, read_yaml
from copresence.site import Site
from copresence.sql import identifier, literal

# Old versions of a table hold withdrawn rows, so they cannot wait for Trino's default of a week.
_RETENTION = ("expire_snapshots_min_retention", "remove_orphan_files_min_retention")
_LOCATION = r"(?m)^ +(location = '.*'),?$"


class Cluster:
    def __init__(self, connection: Any, catalog: str) -> None:
        self._connection = connection
        self.name = catalog
        self.catalog = identifier(catalog)
        self.raw_catalog = identifier(f"{catalog}_raw")

    def query(self, sql: str) -> list[list[Any]]:
        from trino.exceptions import Error, HttpError, TrinoQueryError

        try:
            return list(self._connection.cursor().execute(sql).fetchall())
        except TrinoQueryError as error:
            cause = f"Trino refused `{' '.join(sql.split())[:80]}`: {error.message}"
            raise UserError(f"{cause}. See docs/trino.md.", ExitCode.BUILD_FAILED) from error
        except (Error, HttpError, OSError) as error:
            address = f"{self._connection.host}:{self._connection.port}"
            raise UserError(f"Trino at {address} cannot be reached ({error}).") from error

    def tables(self) -> set[tuple[str, str]]:
        """The schema and name of each Iceberg table."""
        rows = self.query(f"""
            select table_schema, table_name from {self.catalog}.information_schema.tables
            where table_type = 'BASE TABLE' and table_schema <> 'information_schema'
        """)
        return {(schema, name) for schema, name in rows}

    def has_table(self, schema: str, name: str) -> bool:
        query = f"""
            select 1 from {self.catalog}.information_schema.tables
            where table_schema = {literal(schema)} and table_name = {literal(name)}
        """
        return bool(self.query(query))

    def replace_table(self, schema: str, name: str, query: str) -> None:
        """In the folder that it has, as Trino would never clean one that it has left."""
        table, options = self.relation(schema, name), ""
        if self.has_table(schema, name):
            ((definition,),) = self.query(f"show create table {table}")
            options = f"with ({re.findall(_LOCATION, definition)[-1]})"
        else:
            self.query(f"create schema if not exists {self.catalog}.{identifier(schema)}")
        self.query(f"create or replace table {table} {options} as {query}")

    def relation(self, schema: str, name: str) -> str:
        return f"{self.catalog}.{identifier(schema)}.{identifier(name)}"


@contextmanager
def open_cluster(site: Site) -> Iterator[Cluster]:
    profile = _credentials(site)
    import trino

    catalog = profile.database.lower()
    with trino.dbapi.connect(  # type: ignore[no-untyped-call]
        host=profile.host,
        port=profile.port,
        user=getattr(profile, "impersonation_user", None) or profile.user,
        roles=profile.roles,
        http_scheme=profile.http_scheme.value,
        http_headers=profile.http_headers,
        auth=profile.trino_auth(),
        verify=True if profile.cert is None else profile.cert,
        timezone="UTC",
        source="copresence",
        session_properties={f"{catalog}.{name}": "0s" for name in _RETENTION},
    ) as connection:
        yield Cluster(connection, catalog)


def _credentials(site: Site) -> Any:
    """Read by dbt's own code, so that every way of signing in works as it does for dbt."""
    from dbt.config.renderer import ProfileRenderer
    from dbt_common.context import set_invocation_context
    from dbt_common.dataclass_schema import ValidationError
    from dbt_common.exceptions import DbtRuntimeError

    logging.getLogger("trino.auth").setLevel(logging.WARNING)  # It remarks on being imported.
    try:
        from dbt.adapters.trino.connections import TrinoCredentialsFactory
    except ImportError as error:
        raise UserError(
            "The Trino target needs more packages. In the checkout, run `pip install '.[trino]'`."
        ) from error
    path = site.folder / "profiles.yml"
    output = read_yaml(path)[read_yaml(site.project_file)["profile"]]["outputs"].get("trino")
    if not output:
        raise UserError(
            f"{path} has no output named trino. Copy it from {PROJECT_DIR / 'profiles.yml'}."
        )
    set_invocation_context(os.environ)
    try:
        rendered = TrinoCredentialsFactory.translate_aliases(
            ProfileRenderer({}).render_data(output)
        )
        TrinoCredentialsFactory.validate(rendered)
    except (DbtRuntimeError, ValidationError, ValueError) as error:
        cause = getattr(error, "message", error)  # The rest would show the password.
        raise UserError(f"The output trino in {path} cannot be used: {cause}") from None
    return TrinoCredentialsFactory.from_dict(rendered)

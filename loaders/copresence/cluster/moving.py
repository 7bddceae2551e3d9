"""Move a site to the cluster. Purged years are raw tables, so only snapshots need care."""

from copresence.cluster.connection import Cluster
from copresence.cluster.landing import Landing
from copresence.database import connect, open_raw
from copresence.publish import compact
from copresence.site import Site
from copresence.sql import identifier


def send_snapshots(site: Site, cluster: Cluster, landing: Landing, *, replace: bool) -> None:
    """Each publication copies them back, so the site can always go on from its own."""
    present = cluster.tables()
    with connect(site.warehouse) as warehouse:
        snapshots = warehouse.execute("""
            select schema_name, table_name from duckdb_columns() semi join duckdb_tables()
            using (table_oid) where column_name = 'dbt_scd_id'
        """).fetchall()
        for schema, name in snapshots:
            if replace or (schema, name) not in present:
                local = f"{identifier(schema)}.{identifier(name)}"
                landed = landing.land_built(warehouse, local, "snapshot")
                cluster.query(f"create schema if not exists {cluster.catalog}.{identifier(schema)}")
                cluster.query(
                    f"create or replace table {cluster.catalog}.{local} as select * from {landed}"
                )
                landing.remove_built("snapshot")


def drop_unfinished_snapshots(cluster: Cluster) -> None:
    """dbt stages a snapshot in a table, and would fail at one that a killed run has left."""
    for schema, name in cluster.tables():
        if name.endswith("__dbt_tmp"):
            cluster.query(f"drop table {cluster.relation(schema, name)}")


def drop_local_intermediates(site: Site, keep: set[str]) -> None:
    """The cluster has them now. Left here, they would go stale and keep forgotten people."""
    with open_raw(site) as raw:
        tables = raw.execute("""
            select table_name from duckdb_tables()
            where schema_name = 'intermediate' and starts_with(table_name, 'int_')
        """).fetchall()
        outdated = {name for (name,) in tables} - keep
        for name in outdated:
            raw.execute(f"drop table intermediate.{identifier(name)}")
    if outdated:
        compact(site.internal)

"""Move a site to the cluster. Purged years are raw tables, so they land like the others."""

from copresence.cluster.connection import Cluster
from copresence.cluster.landing import Landing
from copresence.cluster.manifest import Node
from copresence.database import connect, open_raw
from copresence.publish import compact
from copresence.site import Site
from copresence.sql import identifier


def send_history(
    site: Site, cluster: Cluster, landing: Landing, nodes: list[Node], *, replace: bool
) -> None:
    """Snapshots, and the site's own incremental tables: those that the cluster lacks, or all."""
    present = cluster.tables()
    with connect(site.warehouse) as warehouse:
        local = warehouse.execute(
            "select lower(schema_name), lower(table_name) from duckdb_tables()"
        ).fetchall()
        wanted = {(node.schema, node.alias) for node in nodes if node.has_history}
        for schema, name in wanted.intersection(local) - (set() if replace else present):
            relation = f"{identifier(schema)}.{identifier(name)}"
            landed = landing.land_built(warehouse, relation, "history")
            cluster.replace_table(schema, name, f"select * from {landed}")
            landing.remove_built("history")


def drop_unfinished_snapshots(cluster: Cluster, nodes: list[Node]) -> None:
    """dbt stages a snapshot in a table, and would fail at one that a killed run has left."""
    staged = {(node.schema, f"{node.alias}__dbt_tmp") for node in nodes}
    for schema, name in staged & cluster.tables():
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

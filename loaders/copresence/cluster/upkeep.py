"""What a cluster needs before and after a build, as it has no transactions and deletes nothing."""

import time
from contextlib import suppress

from copresence.cluster.connection import Cluster
from copresence.errors import ExitCode, UserError
from copresence.sql import literal

_PATIENCE_SECONDS = 600
# A live client asks after its query every second. Trino itself would wait five minutes for it.
_ABANDONED_AFTER = "interval '10' second"


def wait_for_other_writers(cluster: Cluster) -> None:
    """A statement outlives a killed run, and could commit after this run has read the state."""
    writing = rf'(?i)\b(insert into|merge into|delete from|table|view)\s+"\Q{cluster.name}\E"\.'
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while running := cluster.query(f"""
        select query_id, "user" = current_user and last_heartbeat < now() - {_ABANDONED_AFTER}
        from system.runtime.queries
        where state not in ('FINISHED', 'FAILED') and regexp_like(query, {literal(writing)})
    """):
        for query_id, is_abandoned in running:
            if is_abandoned:
                with suppress(UserError):  # It has ended since, or may only be waited for.
                    cluster.query(f"call system.runtime.kill_query('{query_id}', 'Its run died')")
        if time.monotonic() > deadline:
            raise UserError(
                f"The Trino query {running[0][0]} is still writing to {cluster.name}. "
                "Wait for it, or cancel it.",
                ExitCode.BUSY,
            )
        time.sleep(1)


def read_mark(cluster: Cluster, name: str) -> str:
    """A mark is a table of one value, which dbt's macros read too. It is empty if never written."""
    if not cluster.has_table("state", name):
        return ""
    return str(cluster.query(f"select id from {cluster.relation('state', name)}")[0][0])


def write_mark(cluster: Cluster, name: str, value: str) -> None:
    cluster.replace_table("state", name, f"select {literal(value)} as id")


def delete_old_versions(cluster: Cluster, tables: list[tuple[str, str]]) -> None:
    """Only while the published file describes the tables as they are, or it would lose its rows."""
    for schema, name in tables:
        for procedure in ("expire_snapshots", "remove_orphan_files"):
            cluster.query(
                f"alter table {cluster.relation(schema, name)} "
                f"execute {procedure}(retention_threshold => '0s')"
            )

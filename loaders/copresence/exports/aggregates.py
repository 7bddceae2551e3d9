"""Cut the published tables down to what names no person, by the rules in their yml files."""

from dataclasses import replace
from typing import Any

import duckdb

from copresence.database import Connection, records
from copresence.errors import UserError
from copresence.exports.tables import PUBLICATION, Table
from copresence.sql import identifier

SMALLEST_GROUP = 5
_RULES = "audit.aggregate_rules"


def aggregates_of(published: Connection, tables: list[Table]) -> list[Table]:
    """A table with no rule is taken to be personal."""
    if not any(table.full_name == _RULES for table in tables):
        raise UserError(f"The published file has no {_RULES}. Run `copresence run` first.")
    rules = {rule["table_name"]: rule for rule in records(published, f"select * from {_RULES}")}
    return [
        _cut_down(published, table, rules[table.full_name]) if table.full_name in rules else table
        for table in tables
        if table.full_name in (PUBLICATION, *rules)
    ]


def _cut_down(published: Connection, table: Table, rule: dict[str, Any]) -> Table:
    cells = [
        f"case when {identifier(name)} >= {SMALLEST_GROUP} then {identifier(name)} end "
        f"as {identifier(name)}"
        if name in rule["counts"]
        else identifier(name)
        for name in rule["columns"]
    ]
    conditions, notes = ["true"], []
    if rule["row_filter"]:
        conditions.append(f"({rule['row_filter']})")
        notes.append(f"This copy has only rows where {rule['row_filter']}.")
    if rule["group_size"]:
        conditions.append(f"{identifier(rule['group_size'])} >= {SMALLEST_GROUP}")
        notes.append(
            f"Rows whose {rule['group_size']} is unknown or under {SMALLEST_GROUP} are left out."
        )
    if rule["counts"]:
        notes.append(f"Values of {', '.join(rule['counts'])} under {SMALLEST_GROUP} are null.")
    # Sorted, since the stored order of rows could tell something of those that are left out.
    query = (
        f"select {', '.join(cells)} from {table.relation} "
        f"where {' and '.join(conditions)} order by all"
    )
    columns = {column.name.lower(): column for column in table.columns}
    try:
        published.execute(f"describe {query}")
        kept = [columns[name.lower()] for name in rule["columns"]]
    except (duckdb.ProgrammingError, KeyError) as error:
        raise UserError(
            f"meta.aggregate of {table.full_name} does not fit that table. Mend its yml file, "
            f"then run `copresence run`. ({str(error).splitlines()[0]})"
        ) from error
    description = " ".join([(table.description or "").strip(), *notes]).strip()
    return replace(table, description=description, columns=kept, query=query)

"""Write an export whole or not at all, and CSV that is safe to open in a spreadsheet."""

import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from copresence.database import Connection
from copresence.errors import UserError
from copresence.sql import identifier, literal

# How a cell starts that a spreadsheet would run as a formula.
_FORMULA = r"^('*[=+\-@\t\r])"


@contextmanager
def writing(out: Path | None) -> Iterator[Path]:
    """A draft that becomes `out` when the block ends, or goes to standard output for None."""
    if out and out.name in ("internal.duckdb", "warehouse.duckdb", "published.duckdb"):
        raise UserError(f"{out.name} is the name of a site's own file. Choose another.")
    if out:
        out.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".draft-", dir=out and out.parent) as folder:
        draft = Path(folder) / (out.name if out else "output")
        yield draft
        if out:
            draft.replace(out)
        else:
            with draft.open(encoding="utf-8", newline="") as written:
                shutil.copyfileobj(written, sys.stdout)


def spreadsheet_safe(text: str) -> str:
    return re.sub(_FORMULA, r"'\1", text)


def write_csv(connection: Connection, query: str, path: Path) -> None:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front."""
    rows = connection.sql(query)
    columns = [
        rf"regexp_replace({identifier(name)}, {literal(_FORMULA)}, '''\1') as {identifier(name)}"
        if kind == "VARCHAR"
        else identifier(name)
        for name, kind in zip(rows.columns, map(str, rows.types), strict=True)
    ]
    connection.execute(
        f"copy (select {', '.join(columns)} from ({query})) to {literal(path)} (format csv, header)"
    )

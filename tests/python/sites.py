"""A site as tests drive it: through the command line and the published file."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest
from click.testing import CliRunner

from copresence.cli import main

CHECKOUT = Path(__file__).resolve().parents[2]
# Real recordings, which their licences keep out of this repository.
REAL_DATA = Path(os.environ.get("COPRESENCE_REAL_DATA", CHECKOUT.parent / "shared/data"))
needs_real_data = pytest.mark.skipif(not REAL_DATA.is_dir(), reason="the real data sets are absent")
UV = shutil.which("uv", path=Path(sys.executable).parent) or shutil.which("uv")
needs_uv = pytest.mark.skipif(not UV, reason="uv is not installed")


def copresence(*arguments, exit_code=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == exit_code, result.output
    return result.output


class SiteUnderTest:
    def __init__(self, folder):
        self.folder = folder

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def copy(self, folder):
        return SiteUnderTest(shutil.copytree(self.folder, folder, symlinks=True))

    def cli(self, *arguments, exit_code=0):
        return copresence("--site", self.folder, *arguments, exit_code=exit_code)

    def dbt(self, *arguments, exit_code=0):
        command = [sys.executable, "-m", "copresence.dbt_main", *arguments, "--no-use-colors"]
        result = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        assert result.returncode == exit_code, result.stdout[-6000:] + result.stderr
        return result.stdout

    def query(self, sql, parameters=None, file="published.duckdb"):
        with duckdb.connect(self.folder / file, read_only=True) as connection:
            return connection.execute(sql, parameters).fetchall()

    def value(self, sql, parameters=None):
        ((value,),) = self.query(sql, parameters)
        return value

    def raw(self, sql, parameters=None):
        """Query the raw and intermediate tables. `load` fills the raw ones without dbt."""
        return self.query(sql, parameters, file="internal.duckdb")

    def marts(self):
        """Every published table that must not depend on the order of loading."""
        with duckdb.connect(self.folder / "published.duckdb", read_only=True) as connection:
            names = connection.execute("""
                select schema_name || '.' || table_name from duckdb_tables()
                where table_name not like 'snap_%'
                    and table_name not in ('fct_files', 'fct_rejected_lines', 'publication')
            """).fetchall()
            return {
                name: connection.execute(f"from {name} order by all").fetchall()
                for (name,) in names
            }

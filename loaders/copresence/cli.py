"""The command line. Commands import their work when they run, so that --help is instant."""

import os
import sys
from typing import Any

import click

from copresence.commands import explore, export, sites, trace
from copresence.commands.options import remember_site
from copresence.errors import ExitCode, UserError


class _Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except BrokenPipeError:
            raise
        except Exception as error:
            exit_code = _exit_code(error)
            if exit_code is None:
                raise
            click.echo(f"Error: {error}", err=True)
            sys.exit(exit_code)


def _exit_code(error: Exception) -> ExitCode | None:
    """None for a fault in copresence itself, which deserves its traceback."""
    import duckdb

    if isinstance(error, UserError):
        return error.exit_code
    is_environment = isinstance(error, OSError | duckdb.OperationalError | duckdb.FatalException)
    return ExitCode.CANNOT_START if is_environment else None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="copresence")
@remember_site
def main() -> None:
    """A dbt and DuckDB warehouse for what a site's wireless network records."""
    os.umask(0o077)  # Everything that copresence writes is about people.


for command in (
    sites.init,
    sites.demo,
    sites.run,
    sites.load,
    sites.unload,
    sites.publish,
    sites.status,
    trace.trace,
    export.export,
    explore.explore,
):
    main.add_command(command)

"""The command line. Commands import their work when they run, so that --help is instant."""

import os
import sys
from typing import Any

import click

from copresence.commands import bi, explore, export, forget, operations, sites, trace
from copresence.commands.options import remember_site
from copresence.errors import exit_code_of


class _Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except BrokenPipeError:
            raise
        except Exception as error:
            exit_code = exit_code_of(error)
            if exit_code is None:
                raise
            click.echo(f"Error: {error}", err=True)
            sys.exit(exit_code)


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
    operations.watch,
    operations.backup,
    forget.forget,
    trace.trace,
    export.export,
    explore.explore,
    bi.docs,
):
    main.add_command(command)

"""`copresence explore`."""

from importlib.util import find_spec

import click

from copresence.commands.options import pass_site
from copresence.errors import UserError
from copresence.site import Site


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8501,
    help="The port on 127.0.0.1; 0 takes any free one. [default: 8501]",
)
@pass_site
def explore(site: Site, port: int) -> None:
    """Serve maps and charts of the published data, to this machine only.

    Example: copresence explore --site campus
    """
    if not find_spec("streamlit"):
        raise UserError(
            "The explorer needs Streamlit, which comes with the extra `explore`. In the folder "
            "that copresence was installed from, run: pip install '.[explore]'"
        )
    from copresence.explorer.server import serve

    serve(site, port, click.echo)

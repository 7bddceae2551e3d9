"""Fill a site with the simulated example campus."""

from pathlib import Path

from copresence.errors import UserError
from copresence.project import blank_seeds
from copresence.scaffold import create_site
from copresence.simulate import Campus, simulate
from copresence.site import Site


def prepare_demo(folder: Path, campus: Campus) -> Site:
    site = Site(folder)
    if not site.project_file.exists():
        _check_is_empty(site)
        create_site(folder, {"site_name": "example-campus"})
    with site.lock():
        marker = site.simulation_marker
        if not marker.exists():
            _check_is_empty(site)
            marker.write_text("")  # First, so that an interrupted demo can be started again.
        if marker.read_text() not in ("", repr(campus)):
            raise UserError(f"{site.folder} holds another simulated campus. Name a new folder.")
        if not marker.read_text():
            simulate(campus, site.folder)
            marker.write_text(repr(campus))
    return site


def _check_is_empty(site: Site) -> None:
    """Simulated rows must never mix with real ones, nor replace seeds that someone filled in."""
    own = [path for path in site.inbox.rglob("*") if path.is_file()]
    if not site.is_checkout:
        own += [
            site.seeds / name
            for name, blank in blank_seeds().items()
            if (site.seeds / name).exists() and (site.seeds / name).read_bytes() != blank
        ]
    if site.internal.exists() and _has_loaded_files(site):
        own.append(site.internal)
    if own:
        raise UserError(
            f"{site.folder} holds other data, such as {own[0].relative_to(site.folder)}. "
            "Give the demo a folder of its own: `copresence demo DIR`."
        )


def _has_loaded_files(site: Site) -> bool:
    from copresence.database import open_raw, scalar

    with open_raw(site) as connection:
        return bool(scalar(connection, "select count(*) from raw.files"))

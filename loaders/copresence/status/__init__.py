"""What a site holds and what needs attention. Nothing here starts dbt."""

from collections.abc import Callable

from copresence.database import Connection, open_published
from copresence.site import Site
from copresence.status import files, phones, proximity, usage, wifi
from copresence.status.section import Section

# Each reads the published file, so it works during a run.
_FEED_SECTIONS: tuple[Callable[[Site, Connection], Section], ...] = (
    wifi.section,
    proximity.section,
    phones.section,
    usage.section,
)
_SIMULATED = "This site's data is simulated. It describes no real person or place."


def sections(site: Site) -> list[Section]:
    return [*files.sections(site), *_feed_sections(site)]


def status_text(site: Site) -> list[str]:
    lines = [_SIMULATED, ""] if site.simulation_marker.exists() else []
    for section in sections(site):
        body = [section.headline, *section.lines, *(f"! {text}" for text in section.warnings)]
        lines += [section.title, *(f"  {line}" for line in body if line), ""]
    return lines[:-1]


def run_summary(site: Site) -> list[str]:
    lines = []
    for section in _feed_sections(site):
        if section.headline:
            lines.append(f"{section.title}: {section.headline}")
        lines += [f"  ! {warning}" for warning in section.warnings]
    return [*lines, _SIMULATED] if site.simulation_marker.exists() else lines


def published_sections(site: Site, published: Connection) -> list[Section]:
    return [section(site, published) for section in _FEED_SECTIONS]


def _feed_sections(site: Site) -> list[Section]:
    if not site.published.exists():
        return []
    with open_published(site) as published:
        return published_sections(site, published)

"""What a site holds and what needs attention. Nothing here starts dbt."""

import json
from collections.abc import Callable
from datetime import date, datetime
from decimal import Decimal

from copresence.database import Connection, open_published
from copresence.site import Site
from copresence.status import files, health, phones, proximity, usage, wifi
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
    """Health comes last."""
    overview, ledger = files.sections(site)
    verdict = health.section(site, overview.figures, ledger.figures)
    return [overview, ledger, *_feed_sections(site), verdict]


def status_json(report: list[Section]) -> str:
    document = {
        section.title.lower().replace("-", ""): {**section.figures, "warnings": section.warnings}
        for section in report
    }
    return json.dumps(document, indent=2, default=_json_value)


def status_text(site: Site, report: list[Section]) -> list[str]:
    lines = [_SIMULATED, ""] if site.simulation_marker.exists() else []
    for section in report:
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


def _json_value(value: object) -> object:
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%dT%H:%M:%SZ}"
    if isinstance(value, date):
        return value.isoformat()
    return float(value) if isinstance(value, Decimal) else str(value)


def _feed_sections(site: Site) -> list[Section]:
    if not site.published.exists():
        return []
    with open_published(site) as published:
        return published_sections(site, published)

"""A seeded campus simulator, which writes a site's seeds, its inbox and the truth behind them."""

from collections.abc import Iterable
from pathlib import Path
from typing import Protocol

from copresence.simulate import bluetooth, indicators, nmon, phones, seeds, web, wifi
from copresence.simulate.campus import Campus
from copresence.simulate.truth import write_presence

__all__ = ["FEEDS", "Campus", "simulate"]


class FeedWriter(Protocol):
    def __call__(self, campus: Campus, site_dir: Path, *, truth: bool) -> None: ...


FEEDS: dict[str, FeedWriter] = {
    "wifi": wifi.write,
    "bluetooth": bluetooth.write,
    "phones": phones.write,
    "web": web.write,
    "nmon": nmon.write,
    "indicators": indicators.write,
}


def simulate(
    campus: Campus, site_dir: Path, feeds: Iterable[str] | None = None, *, truth: bool = True
) -> None:
    """Write the campus's seeds and the named feeds, or all of them."""
    names = list(FEEDS if feeds is None else feeds)
    if unknown := sorted(set(names) - set(FEEDS)):
        raise ValueError(f"Cannot simulate {', '.join(unknown)}. Choose from {', '.join(FEEDS)}.")
    seeds.write(campus, site_dir)
    if truth:
        write_presence(campus, site_dir)
    for name in names:
        FEEDS[name](campus, site_dir, truth=truth)

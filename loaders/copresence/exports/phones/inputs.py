"""Where a site's input is: an export copies recordings from there, and writes over none of it."""

import os
from collections import defaultdict
from functools import cached_property
from pathlib import Path

from copresence.database import Connection, connect
from copresence.ingest.remote import is_url
from copresence.site import Site


class Inputs:
    def __init__(self, site: Site, published: Connection) -> None:
        self.site = site
        self.places = _linked_places(site.inbox)
        elsewhere = "select path from audit.fct_files where not starts_with(path, 'inbox/')"
        self.places |= self._real_paths([name for (name,) in published.sql(elsewhere).fetchall()])

    def hold(self, path: Path) -> bool:
        """Whether this is a published file's source, or is in the inbox by way of any link."""
        real = path.resolve()
        return not self.places.isdisjoint((real, *real.parents))

    def were_read_from(self, path: Path) -> bool:
        """Also knows copies and what is not yet published, but has to wait for the site."""
        return path.resolve() in self._read_elsewhere

    @cached_property
    def names(self) -> dict[str, list[str]]:
        """Every name under which a file_key was seen. The published file has only the first."""
        names = defaultdict(list)
        if self.site.internal.exists():
            with self.site.lock(), connect(self.site.internal, read_only=True) as raw:
                for key, name in raw.sql(
                    "select distinct file_key, path from raw.paths"
                ).fetchall():
                    names[key].append(name)
        return names

    @cached_property
    def _read_elsewhere(self) -> set[Path]:
        names = [name for names in self.names.values() for name in names]
        return self._real_paths([name for name in names if not name.startswith("inbox/")])

    def _real_paths(self, names: list[str]) -> set[Path]:
        return {_real(self.site.folder / name) for name in names if not is_url(name)}


def _linked_places(inbox: Path) -> set[Path]:
    """The inbox itself, and whatever a link at any depth of it leads to."""
    places = {_real(inbox)}
    folders = list(places)
    while folders:
        try:
            with os.scandir(folders.pop()) as listing:
                entries = list(listing)
        except OSError:  # A link to a file, or a folder that no load can read either.
            continue
        for entry in entries:
            if entry.is_symlink():
                if (place := _real(Path(entry))) not in places:
                    places.add(place)
                    folders.append(place)
            elif entry.is_dir():
                folders.append(Path(entry))
    return places


def _real(path: Path) -> Path:
    """Unlike Path.resolve, this bears with a loop of links."""
    return Path(os.path.realpath(path))

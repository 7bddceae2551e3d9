"""Find input files."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from copresence.errors import UserError
from copresence.site import Site

# What operating systems, editors and transfer tools leave beside data files.
_COMPANION_NAMES = ("thumbs.db", "desktop.ini", "__macosx", "md5sums", "sha256sums")
_COMPANION_PREFIXES = (".", "~$", "readme")
_COMPANION_SUFFIXES = (
    *(".part", ".partial", ".filepart", ".tmp", ".crdownload", "~"),
    *(".md5", ".sha1", ".sha256", ".md"),
)


class Found(NamedTuple):
    feed: str
    name: str  # As users see it: relative to the site, or absolute for a file elsewhere.
    location: str
    size: int
    modified_ns: int

    @property
    def path_in_feed(self) -> str:
        return self.name.removeprefix(f"inbox/{self.feed}/")

    def has_changed(self) -> bool:
        try:
            stat = Path(self.location).stat()
        except FileNotFoundError:
            return True
        return (stat.st_size, stat.st_mtime_ns) != (self.size, self.modified_ns)


def find_in_inbox(site: Site, feed: str) -> list[Found]:
    folder = site.inbox / feed
    return list(_walk(feed, str(folder), f"inbox/{feed}", ())) if folder.is_dir() else []


def find_named(site: Site, path: Path, feed: str) -> list[Found]:
    """The file that a user named, or the files below a folder."""
    name = display_name(site, path)
    if path.is_dir():
        return list(_walk(feed, str(path.absolute()), name, ()))
    if not path.is_file():
        raise UserError(f"There is no file {path}.")
    stat = path.stat()
    return [Found(feed, name, str(path.absolute()), stat.st_size, stat.st_mtime_ns)]


def display_name(site: Site, path: Path) -> str:
    # Links are followed last, since an inbox may consist of links to files elsewhere.
    for candidate in (Path(os.path.normpath(path.absolute())), path.parent.resolve() / path.name):
        if candidate.is_relative_to(site.folder):
            return _printable(candidate.relative_to(site.folder).as_posix())
    return _printable(path.resolve().as_posix())


def _walk(feed: str, folder: str, name: str, ancestors: tuple[str, ...]) -> Iterator[Found]:
    real_folder = os.path.realpath(folder)
    if real_folder in ancestors:  # A link back up the tree.
        return
    with os.scandir(folder) as listing:
        entries = sorted(listing, key=lambda entry: entry.name)
    for entry in entries:
        if _is_companion(entry.name.lower()):
            continue
        entry_name = f"{name}/{_printable(entry.name)}"
        try:
            if entry.is_dir():
                yield from _walk(feed, entry.path, entry_name, (*ancestors, real_folder))
            elif entry.is_file():
                stat = entry.stat()
                yield Found(feed, entry_name, entry.path, stat.st_size, stat.st_mtime_ns)
        except FileNotFoundError:  # Rotated away since the listing.
            continue


def _is_companion(name: str) -> bool:
    return (
        name.startswith(_COMPANION_PREFIXES)
        or name.endswith(_COMPANION_SUFFIXES)
        or name in _COMPANION_NAMES
    )


def _printable(name: str) -> str:
    return name if name.isascii() else os.fsencode(name).decode(errors="backslashreplace")

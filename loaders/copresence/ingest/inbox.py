"""Find input files."""

import io
import os
import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from copresence.errors import InboxError, UserError
from copresence.feeds import FEED_NAMES
from copresence.ingest import remote
from copresence.site import Site

# What operating systems, editors and transfer tools leave beside data files.
_COMPANION_NAMES = ("thumbs.db", "desktop.ini", "__macosx", "md5sums", "sha256sums")
_COMPANION_PREFIXES = (".", "~$", "readme")
_COMPANION_SUFFIXES = (
    *(".part", ".partial", ".filepart", ".tmp", ".crdownload", "~"),
    *(".md5", ".sha1", ".sha256", ".md"),
)
_PREFETCH_FILES = 64
_PREFETCH_FILE_BYTES = 1 << 20


class Found(NamedTuple):
    feed: str
    name: str  # As users see it: relative to the site, absolute for a file elsewhere, or a URL.
    location: str
    size: int
    modified_ns: int
    inbox_url: str = ""  # The feed's inbox, for an object.
    prefetched: bytes | None = None

    @property
    def is_remote(self) -> bool:
        return remote.is_url(self.location)

    @property
    def path_in_feed(self) -> str:
        return self.name.removeprefix(f"{self.inbox_url or f'inbox/{self.feed}'}/")

    def open(self) -> "io.BufferedReader[Any]":
        if self.prefetched is not None:
            return io.BufferedReader(io.BytesIO(self.prefetched))
        if self.is_remote:
            return io.BufferedReader(remote.Download(self.location))
        return Path(self.location).open("rb")

    def has_changed(self) -> bool:
        if self.prefetched is not None:
            return False
        try:
            return _stamp(self.location) != (self.size, self.modified_ns)
        except FileNotFoundError:
            return True


def find_in_inbox(site: Site, feed: str) -> list[Found]:
    folder = site.inbox / feed
    try:
        files = list(_walk(feed, str(folder), f"inbox/{feed}", ())) if folder.is_dir() else []
    except OSError as error:
        raise InboxError(f"inbox/{feed} cannot be listed ({error}).") from error
    url = inbox_urls(site).get(feed)
    return files + _list_objects(feed, url, url) if url else files


def inbox_urls(site: Site) -> dict[str, str]:
    setting = site.settings["inbox_url"] or {}
    if isinstance(setting, str):
        setting = {feed: f"{setting.rstrip('/')}/{feed}" for feed in FEED_NAMES}
    # The value is not quoted, since it may hold a password.
    if not isinstance(setting, dict) or not all(
        feed in FEED_NAMES and isinstance(url, str) and remote.is_url(url)
        for feed, url in setting.items()
    ):
        raise UserError(
            "The setting inbox_url must be a URL such as s3://bucket/inbox, or give one for some "
            f"of {', '.join(FEED_NAMES)}, such as {{phones: s3://bucket/uploads}}."
        )
    return {feed: _without_credentials(url).rstrip("/") for feed, url in setting.items()}


def find_loaded(site: Site, feed: str, name: str) -> Found:
    """The file that the ledger knows by this name. Raises OSError if it is gone."""
    location = name if remote.is_url(name) else str(site.folder / name)
    return Found(feed, name, location, *_stamp(location))


def find_named(site: Site, location: str, feed: str) -> list[Found]:
    """The file that a user named, or the files below a folder."""
    name, path = display_name(site, location), Path(location)
    if remote.is_url(location):
        if objects := _list_objects(feed, name, inbox_urls(site).get(feed, "")):
            return objects
        raise UserError(f"There is no file at {name}.")
    if path.is_dir():
        return list(_walk(feed, str(path.absolute()), name, ()))
    if not path.is_file():
        raise UserError(f"There is no file {path}.")
    stat = path.stat()
    return [Found(feed, name, str(path.absolute()), stat.st_size, stat.st_mtime_ns)]


def prefetching(files: Sequence[Found]) -> Iterator[Found]:
    """Small objects are fetched many at a time, since waiting for each would take far longer."""

    def fetched(file: Found) -> Found:
        if file.is_remote and file.size <= _PREFETCH_FILE_BYTES:
            with suppress(OSError):  # It is met again, and dealt with, when the file is opened.
                return file._replace(prefetched=remote.fetch(file.location))
        return file

    with ThreadPoolExecutor(16) as pool:
        for start in range(0, len(files), _PREFETCH_FILES):
            some = files[start : start + _PREFETCH_FILES]
            yield from pool.map(fetched, some) if any(file.is_remote for file in some) else some


def display_name(site: Site, location: str) -> str:
    if remote.is_url(location):
        return _without_credentials(location).rstrip("/")
    path = Path(location)
    # Links are followed last, since an inbox may consist of links to files elsewhere.
    for candidate in (Path(os.path.normpath(path.absolute())), path.parent.resolve() / path.name):
        if candidate.is_relative_to(site.folder):
            return _printable(candidate.relative_to(site.folder).as_posix())
    return _printable(path.resolve().as_posix())


def _without_credentials(url: str) -> str:
    if re.match(r"\w+://[^/]*(@|:.*@)", url):
        raise UserError(
            "A URL must not hold credentials, as it is stored and shown. Put them in the "
            "environment, as AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY."
        )
    return url


def _stamp(location: str) -> tuple[int, int]:
    if remote.is_url(location):
        return remote.stamp(location)
    stat = Path(location).stat()
    return stat.st_size, stat.st_mtime_ns


def _list_objects(feed: str, url: str, inbox_url: str) -> list[Found]:
    return [
        Found(feed, name := f"{url}/{path}".removesuffix("/"), name, *stamp, inbox_url)
        for path, stamp in remote.list_below(url).items()
        if not any(map(_is_companion, path.lower().split("/")))
    ]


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

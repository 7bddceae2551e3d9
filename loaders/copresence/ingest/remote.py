"""Objects behind a URL. They are streamed through memory, and never copied to disk."""

import io
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, NamedTuple

from copresence.errors import InboxError, UserError

_READ_AHEAD_BYTES = 8 << 20
_CREDENTIALS = ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN")


class Stamp(NamedTuple):
    size: int
    modified_ns: int


def is_url(location: str) -> bool:
    scheme, separator, _ = location.partition("://")
    return bool(separator) and scheme.isalnum()


def list_below(url: str) -> dict[str, Stamp]:
    """Each object by its path below `url`. The path is empty if `url` is itself an object."""
    store = store_for(url)
    with explained(url, passing=(UserError,)):
        root = store._strip_protocol(url).rstrip("/")
        objects = store.find(root, detail=True)
        if not objects and url.startswith("s3://"):
            store.ls(root.partition("/")[0])  # A misspelt bucket must not pass for an empty one.
    return {
        key.removeprefix(root).removeprefix("/"): _stamp(details)
        for key, details in sorted(objects.items())
        if details["type"] == "file" and not key.endswith("/")
    }


def stamp(url: str) -> Stamp:
    with explained(url):
        return _stamp(store_for(url).info(url))


def fetch(url: str) -> bytes:
    with explained(url):
        return bytes(store_for(url).cat_file(url))


class Download(io.RawIOBase):
    """Keeps a failing network apart from a damaged file, which would be refused for good."""

    def __init__(self, url: str) -> None:
        self._url = url
        with explained(url):
            self._object = store_for(url).open(url, "rb", block_size=_READ_AHEAD_BYTES)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with explained(self._url):
            return int(self._object.readinto(buffer))


def store_for(url: str) -> Any:
    return _store_of_scheme(url.partition("://")[0])


@cache
def _store_of_scheme(scheme: str) -> Any:
    try:
        import fsspec

        return fsspec.filesystem(scheme, use_listings_cache=False)
    except ImportError as error:
        remedy = "In the checkout, run `pip install '.[s3]'`." if scheme == "s3" else error
        raise UserError(f"A package is needed to read {scheme}:// URLs. {remedy}") from error
    except (ValueError, TypeError) as error:
        raise UserError(f"An inbox cannot be a {scheme}:// URL. Use s3://BUCKET/PREFIX.") from error


def _stamp(details: dict[str, Any]) -> Stamp:
    time = details.get("LastModified") or details.get("mtime") or details.get("created") or 0
    seconds = time if isinstance(time, int | float) else time.timestamp()
    if tag := details.get("ETag"):
        # S3 keeps whole seconds, so the tag stands in for the fraction.
        return Stamp(details["size"], int(seconds) * 10**9 + zlib.crc32(tag.encode()) % 10**9)
    return Stamp(details["size"], int(seconds * 1e9))


@contextmanager
def explained(
    url: str,
    passing: tuple[type[Exception], ...] = (UserError, FileNotFoundError, PermissionError),
    verb: str = "read",
) -> Iterator[None]:
    """An object that is missing or forbidden is treated like a local file that is."""
    try:
        yield
    except passing:
        raise
    except Exception as error:  # Each client library has error types of its own.
        cause = f"{type(error).__name__}: {error}".rstrip(".")
        for name in _CREDENTIALS:
            if secret := os.environ.get(name):
                cause = cause.replace(secret, f"${name}")
        raise InboxError(f"{url} cannot be {verb} ({cause}).") from None

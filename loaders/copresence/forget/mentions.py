"""Find the files that still name a person. They are the owner's, so they are never changed."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from copresence.errors import RefusedFileError
from copresence.forget.person import Identifiers
from copresence.ingest.content import examine, read_blocks
from copresence.ingest.forgotten import Kind
from copresence.ingest.inbox import Found, find_in_inbox, find_named, prefetching
from copresence.site import Site

_KINDS_IN_FEED = {
    "wifi": (Kind.USER, Kind.DEVICE),
    "bluetooth": (Kind.DEVICE, Kind.PARTICIPANT, Kind.NODE),
    "wifi_scans": (Kind.DEVICE,),
    "phones": (Kind.DEVICE, Kind.PARTICIPANT),
}
_MAC_ADDRESS = re.compile(r"(?:[0-9a-f]{2}[:.-]?){6}")
_OVERLAP_BYTES = 1024


def in_seeds(site: Site, person: Identifiers) -> Iterator[str]:
    yield from _search(find_named(site, str(site.seeds), ""), "utf-8", person, Kind)


def in_inbox(site: Site, person: Identifiers) -> Iterator[str]:
    """The bytes are searched, so refused and unloaded files and rejected lines count too."""
    for feed, kinds in _KINDS_IN_FEED.items():
        if person.keys() & set(kinds):
            encoding = "utf-8" if feed == "phones" else site.settings["text_encoding"]
            yield from _search(find_in_inbox(site, feed), encoding, person, kinds)


def _search(
    files: list[Found], encoding: str, person: Identifiers, kinds: Iterable[Kind]
) -> Iterator[str]:
    texts = [text for kind in kinds for text in person.get(kind, ())]
    patterns = {
        # The look-behind comes last, so that the search can skip ahead to the text.
        re.compile(rb"%b(?![a-z0-9])(?<![a-z0-9]%b)" % ((re.escape(spelling),) * 2))
        for text in texts
        for spelling in _spellings(text)
    }
    for file in prefetching(files):
        try:
            if any(pattern.search(text) for text in _texts(file, encoding) for pattern in patterns):
                yield file.name
        except (OSError, RefusedFileError):
            yield f"{file.name} (it may; it cannot be read)"


def _spellings(text: str) -> set[bytes]:
    spellings = {text, text.lower()}
    if _MAC_ADDRESS.fullmatch(text.lower()):
        digits = re.sub("[:.-]", "", text)
        pairs, fours = re.findall("..", digits), re.findall("....", digits)
        spellings |= {digits, ":".join(pairs), "-".join(pairs), ".".join(fours)}
    return {spelling.encode().lower() for spelling in spellings}


def _texts(file: Found, encoding: str) -> Iterator[bytes]:
    yield file.name.encode().lower()
    examine(file, encoding, is_text=False)  # Holds the file to the limits.
    before = b""
    with suppress(UnicodeError):
        for block in read_blocks(file, encoding, None):
            # Without its zero bytes, UTF-16 reads like UTF-8 in all but accents.
            text = before + block.replace(b"\0", b"").lower()
            yield text
            before = text[text.rfind(b"\n") + 1 :][-_OVERLAP_BYTES:]

"""A file's bytes: decompressed, hashed and checked against the limits before anything is stored."""

import codecs
import errno
import io
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from xopen import xopen
from xxhash import xxh3_128

from copresence.errors import RefusedFileError, UserError
from copresence.ingest.inbox import Found

MIB = 1 << 20
MAX_LINE_BYTES = MIB
MAX_FILE_BYTES = 256 << 30
MAX_EXPANSION = 500
_BLOCK_BYTES = 256 << 10
_COMPRESSED = (b"\x1f\x8b", b"\x28\xb5\x2f\xfd", b"\xfd7zXZ", b"BZh9")
_NOT_TEXT = {
    (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE): "it is UTF-16 text; save it as UTF-8",
    (b"PK\x03\x04",): "it is a zip archive or a workbook; unpack it, or save it as CSV",
    (b"\xd0\xcf\x11\xe0",): "it is an Excel workbook; save it as CSV",
}


@dataclass
class Content:
    digest: str
    size: int
    first_block: bytes
    line_end: bytes
    unfinished_line: bytes = b""  # What follows the last line end.

    @cached_property
    def head(self) -> list[str]:
        """The first lines, from which a feed tells the layout."""
        lines = self.first_block[: 64 << 10].split(self.line_end, 50)
        if len(lines) > 1 and (len(lines) > 50 or self.size > 64 << 10):
            lines.pop()
        return [line.decode(errors="replace").removesuffix("\r") for line in lines]


def examine(file: Found, encoding: str, *, is_text: bool, byte_limit: int | None = None) -> Content:
    digest, size, first_block, line_end, open_line = xxh3_128(), 0, b"", b"\n", b""
    size_limit = min(MAX_FILE_BYTES, max(256 * MIB, MAX_EXPANSION * file.size))
    try:
        for block in read_blocks(file, encoding if is_text else None, byte_limit):
            if not size:
                first_block = block
                line_end = b"\r" if b"\n" not in block and b"\r" in block else b"\n"
                if is_text:
                    _check_is_text(block)
            digest.update(block)
            size += len(block)
            if size > size_limit:
                raise RefusedFileError(
                    f"it unpacks to more than {size_limit // MIB:,} MiB, the limit for its size"
                )
            if not is_text:
                continue
            first_end = block.find(line_end)
            open_line += block if first_end < 0 else block[:first_end]
            if len(open_line) > MAX_LINE_BYTES:
                raise RefusedFileError("it has a line longer than the limit of 1 MiB")
            if first_end >= 0:
                open_line = block[block.rfind(line_end) + 1 :]
    except (RefusedFileError, UserError, FileNotFoundError, PermissionError):
        raise
    except MemoryError as error:
        raise OSError(errno.ENOMEM, "unpacking it needs more memory") from error
    except Exception as error:  # Each decompressor has error types of its own.
        if isinstance(error, OSError) and error.errno:  # The disk's fault, which may pass.
            raise
        raise RefusedFileError(f"it cannot be read: {error}") from error
    return Content(digest.hexdigest(), size, first_block, line_end, open_line)


def read_blocks(file: Found, encoding: str | None, byte_limit: int | None) -> Iterator[bytes]:
    """The file as UTF-8 without a byte order mark, or as it is when there is no encoding."""
    for block in _blocks(file, encoding):
        if byte_limit is not None:
            if len(block) >= byte_limit:
                yield block[:byte_limit]
                return
            byte_limit -= len(block)
        yield block


def _blocks(file: Found, encoding: str | None) -> Iterator[bytes]:
    with file.open() as stored:
        is_compressed = stored.peek(6).startswith(_COMPRESSED)
        with xopen(stored, "rb", threads=0) if is_compressed else stored as stream:
            if encoding in (None, "utf-8"):
                # UTF-8 is checked line by line later, so that one bad byte costs one line.
                block = stream.read(_BLOCK_BYTES)
                if encoding:
                    block = block.removeprefix(codecs.BOM_UTF8)
                while block:
                    yield block
                    block = stream.read(_BLOCK_BYTES)
            else:
                text = io.TextIOWrapper(stream, encoding=encoding, newline="")
                while characters := text.read(_BLOCK_BYTES // 4):
                    yield characters.encode()


def _check_is_text(block: bytes) -> None:
    for signatures, cause in _NOT_TEXT.items():
        if block.startswith(signatures):
            raise RefusedFileError(cause)

"""Stream files to DuckDB as numbered lines.

DuckDB's CSV reader has no physical line numbers, drops blank lines unseen and fails on mixed
line ends. Finding the line ends here, a block at a time, costs no more and loses nothing.
"""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from copresence.ingest.content import MIB, read_blocks
from copresence.ingest.feed import InputFile

SCHEMA = pa.schema([("file_id", pa.int32()), ("line_number", pa.int64()), ("line", pa.string())])
NOT_TEXT = "the line is not UTF-8 text"

_LF, _CR = 10, 13
_BATCH_BYTES = MIB


class LineStream:
    """Counts lines into each file as it goes, and keeps undecodable ones apart."""

    def __init__(self, files: Sequence[InputFile], encoding: str) -> None:
        self._files = files
        self._encoding = encoding
        self._batches = self._read()
        self.undecodable: list[pa.RecordBatch] = []
        self.is_exhausted = False
        self.failure: Exception | None = None  # DuckDB passes on only the text of an error.

    def take(self, byte_limit: int) -> pa.RecordBatchReader:
        """The next lines, up to about `byte_limit` bytes of them."""

        def limited() -> Iterator[pa.RecordBatch]:
            taken = 0
            try:
                for batch in self._batches:
                    yield batch
                    taken += batch["line"].buffers()[2].size
                    if taken > byte_limit:
                        return
            except Exception as error:
                self.failure = error
                raise
            self.is_exhausted = True

        self.undecodable = []
        return pa.RecordBatchReader.from_batches(SCHEMA, limited())

    def _read(self) -> Iterator[pa.RecordBatch]:
        pieces: list[bytes | memoryview] = []
        owners: list[tuple[InputFile, int]] = []  # Each file, and the offset at which it ends.
        size = 0
        for file in self._files:
            for run in self._whole_lines(file):
                pieces += run
                size += sum(map(len, run))
                owners.append((file, size))
                if size >= _BATCH_BYTES:
                    yield self._split(b"".join(pieces), owners)
                    pieces, owners, size = [], [], 0
        if size:
            yield self._split(b"".join(pieces), owners)

    def _whole_lines(self, file: InputFile) -> Iterator[list[bytes | memoryview]]:
        """The bytes that were examined, no more, in runs that end with a line."""
        content, unfinished = file.content, b""
        blocks: Iterable[bytes] = [content.first_block]
        if content.size > len(content.first_block):
            blocks = read_blocks(file.found, self._encoding, content.size)
        for block in blocks:
            if content.line_end == b"\r":
                block = block.replace(b"\r", b"\n")
            if end := block.rfind(b"\n") + 1:
                yield [unfinished, memoryview(block)[:end]]
                unfinished = b""
            unfinished += block[end:]
        if unfinished and not file.reading.waits_for_line_end:
            yield [unfinished, b"\n"]

    def _split(self, text: bytes, owners: list[tuple[InputFile, int]]) -> pa.RecordBatch:
        codes = np.frombuffer(text, np.uint8)
        line_feeds = np.flatnonzero(codes == _LF)
        # Lines and their line ends alternate in one array over the same bytes.
        offsets = np.zeros(2 * len(line_feeds) + 1, np.int32)
        offsets[2::2] = line_feeds + 1
        offsets[1::2] = line_feeds - (codes[line_feeds - 1] == _CR)
        is_blank = offsets[1::2] == offsets[:-1:2]

        file_ids = np.empty(len(line_feeds), np.int32)
        numbers = np.arange(1, len(line_feeds) + 1)
        is_kept = ~is_blank
        has_blanks, first = is_blank.any(), 0
        lasts = np.searchsorted(line_feeds, [end for _, end in owners]).tolist()
        for (file, _), last in zip(owners, lasts, strict=True):
            file_ids[first:last] = file.file_id
            numbers[first:last] += file.lines_read - first
            leading = min(max(file.reading.leading_lines - file.lines_read, 0), last - first)
            is_kept[first : first + leading] = False
            blanks = int(is_blank[first + leading : last].sum()) if has_blanks else 0
            file.lines_read += last - first
            file.lines_blank += blanks
            file.lines_skipped += leading + blanks
            first = last

        kept = np.flatnonzero(is_kept)
        is_clean = b"\0" not in text and (text.isascii() or _is_utf8(text))
        buffers = [None, pa.py_buffer(offsets), pa.py_buffer(text)]
        lines = pa.Array.from_buffers(pa.binary(), len(offsets) - 1, buffers).take(2 * kept)
        batch = pa.record_batch([file_ids[kept], numbers[kept], lines.view(pa.string())], SCHEMA)
        return batch if is_clean else self._set_aside_undecodable(batch, lines)

    def _set_aside_undecodable(self, batch: pa.RecordBatch, lines: pa.Array) -> pa.RecordBatch:
        # Read as Latin-1, each byte is one character, so a pattern can spell out valid UTF-8.
        is_text = pc.match_substring_regex(lines, _UTF8_WITHOUT_NUL)
        self.undecodable.append(batch.drop_columns("line").filter(pc.invert(is_text)))
        return batch.filter(is_text)


_UTF8_WITHOUT_NUL = (
    r"^(?:[\x01-\x7f]|(?:[\xc2-\xdf]|\xe0[\xa0-\xbf]|\xed[\x80-\x9f]"
    r"|(?:[\xe1-\xec\xee\xef]|\xf0[\x90-\xbf]|[\xf1-\xf3][\x80-\xbf]|\xf4[\x80-\x8f])[\x80-\xbf])"
    r"[\x80-\xbf])*$"
)


def _is_utf8(text: bytes) -> bool:
    try:
        text.decode()
    except UnicodeDecodeError:
        return False
    return True

"""Stream files to DuckDB as numbered lines.

DuckDB's CSV reader has no physical line numbers, drops blank lines unseen and fails on mixed
line ends. Finding the line ends here, a block at a time, costs no more and loses nothing.
"""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import numpy.typing as npt
import pyarrow as pa
import pyarrow.compute as pc

from copresence.ingest.content import MIB, read_blocks
from copresence.ingest.feed import Cut, InputFile

_TEXT = pa.string_view()
SCHEMA = pa.schema([("file_id", pa.int32()), ("line_number", pa.int64()), ("line", _TEXT)])
NOT_TEXT = "the line is not UTF-8 text"

Positions = npt.NDArray[np.integer]

_LF, _CR = 10, 13
_BATCH_BYTES = 2 * MIB


class LineStream:
    """Counts lines into each file as it goes, and keeps undecodable ones apart."""

    def __init__(self, files: Sequence[InputFile], encoding: str, cut: Cut | None = None) -> None:
        self._files = files
        self._cut = cut
        self._matches = np.empty(0, bool)
        self._schema = SCHEMA.append(pa.field("start", _TEXT)) if cut else SCHEMA
        self._encoding = encoding
        self._batches = self._read()
        self.undecodable: list[pa.RecordBatch] = []
        self.is_exhausted = False
        self.failure: Exception | None = None  # DuckDB passes on only the text of an error.

    def take(self, byte_limit: int, line_limit: float) -> pa.RecordBatchReader:
        """The next lines, until just past either limit."""

        def limited() -> Iterator[pa.RecordBatch]:
            bytes_taken = lines_taken = 0
            try:
                for batch, size in self._batches:
                    yield batch
                    bytes_taken += size
                    lines_taken += len(batch)
                    if bytes_taken > byte_limit or lines_taken > line_limit:
                        return
            except Exception as error:
                self.failure = error
                raise
            self.is_exhausted = True

        self.undecodable = []
        return pa.RecordBatchReader.from_batches(self._schema, limited())

    def _read(self) -> Iterator[tuple[pa.RecordBatch, int]]:
        pieces: list[bytes | memoryview] = []
        owners: list[tuple[InputFile, int]] = []  # Each file, and the offset at which it ends.
        size = 0
        for file in self._files:
            for run in self._whole_lines(file):
                pieces += run
                size += sum(map(len, run))
                owners.append((file, size))
                if size >= _BATCH_BYTES:
                    yield self._split(b"".join(pieces), owners), size
                    pieces, owners, size = [], [], 0
        if size:
            yield self._split(b"".join(pieces), owners), size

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
        line_feeds = self._find(codes, _LF)
        starts = np.concatenate([[0], line_feeds[:-1] + 1])
        ends = line_feeds - (codes[line_feeds - 1] == _CR)
        is_blank = starts == ends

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

        if b"\0" in text or not (text.isascii() or _is_utf8(text)):
            # Read as Latin-1, each byte is one character, so a pattern can spell out valid UTF-8.
            lines = _slices(text, starts, ends).view(pa.binary_view()).cast(pa.binary())
            is_text = pc.match_substring_regex(lines, _UTF8_WITHOUT_NUL)
            is_bad = is_kept & ~is_text.to_numpy(zero_copy_only=False)
            is_kept &= ~is_bad
            self.undecodable.append(
                pa.record_batch([file_ids[is_bad], numbers[is_bad]], SCHEMA.names[:2])
            )

        starts, ends = starts[is_kept], ends[is_kept]
        bounds = [(starts, ends)]
        if self._cut:
            cuts = _cut_positions(self._find(codes, self._cut.delimiter), starts, ends, self._cut)
            bounds = [(np.minimum(cuts + 1, ends), ends), (starts, cuts)]
        texts = [_slices(text, *each) for each in bounds]
        return pa.record_batch([file_ids[is_kept], numbers[is_kept], *texts], self._schema)

    def _find(self, codes: Positions, code: int) -> Positions:
        # Fresh memory for each block would cost more than the comparison.
        if len(self._matches) < len(codes):
            self._matches = np.empty(2 * len(codes), bool)
        return np.flatnonzero(np.equal(codes, code, out=self._matches[: len(codes)]))


def _cut_positions(
    delimiters: Positions, starts: Positions, ends: Positions, cut: Cut
) -> Positions:
    """The delimiter before each line's last cells, or the end of a line that has too few."""
    padded = np.concatenate([np.full(cut.cells, -1), delimiters])
    positions = padded[np.searchsorted(delimiters, ends)]
    return np.where(positions >= starts, positions, ends)


def _slices(text: bytes, starts: Positions, ends: Positions) -> pa.Array:
    """Views of the text, which is not copied."""
    # The slices and the gaps between them alternate in one array over the same bytes.
    offsets = np.zeros(2 * len(starts) + 1, np.int32)
    offsets[1::2], offsets[2::2] = starts, ends
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(text)]
    both = pa.Array.from_buffers(pa.binary(), len(offsets) - 1, buffers).cast(pa.binary_view())
    _, views, *data = both.buffers()
    wanted = np.frombuffer(views, "V16", len(both))[1::2].copy()  # Arrow cannot `take` views.
    return pa.Array.from_buffers(_TEXT, len(starts), [None, pa.py_buffer(wanted), *data])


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

"""What the ledger says of a file that has been read: its lines, and whether it is refused."""

from datetime import datetime
from typing import Any

from copresence.ingest.feed import InputFile


def ledger_row(
    file: InputFile, feed: str, reader_version: str, loaded_at: datetime
) -> dict[str, Any]:
    counts = line_counts(file)
    if file.earlier:
        if file.lines_read <= file.earlier["lines_read"]:
            return file.earlier
        counts = {name: count + file.earlier[name] for name, count in counts.items()}
    return {
        "file_id": file.file_id,
        "file_key": file.file_key,
        "feed": feed,
        "path": file.found.name,
        "layout": file.reading.layout or None,
        "reader_version": reader_version,
        "status": "refused" if file.refusal else "loaded",
        "refusal": file.refusal,
        "size_bytes": file.content.size,
        "loaded_at": loaded_at,
        **(dict.fromkeys(counts, 0) if file.refusal else counts),
    }


def line_counts(file: InputFile) -> dict[str, int]:
    """Of the lines that no earlier copy had."""
    known = file.earlier["lines_read"] if file.earlier else 0
    return {
        "lines_read": file.lines_read - known,
        "lines_loaded": file.lines_loaded,
        "lines_skipped": file.lines_skipped - known,
        "lines_rejected": file.rejects.total(),
    }


def mostly_unreadable(file: InputFile) -> str | None:
    lines = file.lines_read - file.lines_blank
    if 2 * file.rejects.total() <= lines:
        return None
    reason, _ = min(file.rejects.items(), key=lambda item: (-item[1], item[0]))
    return (
        f"{file.rejects.total():,} of its {lines:,} lines cannot be read as "
        f"{file.reading.layout}; most often {reason}"
    )

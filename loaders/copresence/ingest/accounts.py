"""What the ledger says of a file that has been read: its lines, and whether it is refused."""

from datetime import datetime
from typing import Any

from copresence.ingest.feed import InputFile
from copresence.ingest.times import TOO_EARLY, TOO_LATE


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
        "first_loaded_at": file.first_loaded_at or loaded_at,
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


def mostly_unreadable(file: InputFile, *, grows: bool) -> str | None:
    lines, rejects = file.lines_read - file.lines_blank, file.rejects.copy()
    if grows:  # A clock that goes wrong must not cost a log the lines that it had until then.
        del rejects[TOO_EARLY], rejects[TOO_LATE]
    if 2 * rejects.total() <= lines:
        return None
    reason, _ = min(rejects.items(), key=lambda item: (-item[1], item[0]))
    return (
        f"{rejects.total():,} of its {lines:,} lines cannot be read as "
        f"{file.reading.layout}; most often {reason}"
    )

"""Bring a folder up to date with the published marts, touching only the files that differ."""

import json
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from copresence.database import open_published, scalar
from copresence.errors import RefusedFileError, UserError
from copresence.exports.files import writing
from copresence.exports.phones.contents import csv_contents
from copresence.exports.phones.inputs import Inputs
from copresence.exports.phones.listing import Selection, WantedFile, all_files
from copresence.feeds.phones.streams import streams_by_alias
from copresence.ingest.content import examine, read_blocks
from copresence.ingest.inbox import Found, find_loaded
from copresence.site import Site

# Forest passes over names that start with a dot.
REGISTRY = ".copresence-registry.json"


@dataclass
class Outcome:
    written: int = 0
    unchanged: int = 0
    removed: int = 0
    missing_recordings: list[str] = field(default_factory=list)


class _Entry(NamedTuple):
    participant_id: str
    stream: str
    started_at: str
    version: str
    stamp: str


class _Tree:
    """The folder, and the record of what earlier exports wrote to it."""

    def __init__(self, folder: Path, site_name: str, inputs: Inputs) -> None:
        self.inputs = inputs
        self.folder, self.site_name, self.outcome = folder.resolve(), site_name, Outcome()
        self.entries: dict[str, _Entry] = {}
        # Without a record, each file is compared byte for byte instead.
        with suppress(FileNotFoundError, ValueError, TypeError, KeyError, AttributeError):
            record = json.loads((folder / REGISTRY).read_bytes())
            if record["site_name"] != site_name:
                raise UserError(
                    f"{folder} holds an export of the site {record['site_name']}. Name another "
                    f"folder, or delete its {REGISTRY} to write over it."
                )
            self.entries = {path: _Entry(*entry) for path, entry in record["files"].items()}

    def is_current(self, file: WantedFile) -> bool:
        path = file.path
        entry = self.entries.get(path)
        return bool(entry and (entry.version, entry.stamp) == (file.version, self._stamp(path)))

    def write(self, file: WantedFile, content: bytes) -> None:
        target = self._inside(file.path)
        if target.is_file() and target.read_bytes() == content:
            self.outcome.unchanged += 1
        elif self._is_input(file.path):
            raise UserError(f"{target} is input of this site, so it stays. Name another folder.")
        else:
            with writing(target) as draft:
                draft.write_bytes(content)
            self.outcome.written += 1
        subject = (file.participant_id, file.stream, file.started_at.isoformat())
        self.entries[file.path] = _Entry(*subject, file.version, self._stamp(file.path))

    def remove_others(self, wanted: Iterable[WantedFile], selection: Selection) -> None:
        """Files of ours whose rows have been withdrawn."""
        for path in self.entries.keys() - {file.path for file in wanted}:
            participant_id, stream, started_at, *_ = self.entries[path]
            if selection.has(participant_id, stream, datetime.fromisoformat(started_at)):
                target = self._inside(path)
                if not self._is_input(path):
                    self.outcome.removed += target.exists()
                    target.unlink(missing_ok=True)
                del self.entries[path]
                with suppress(OSError):  # Until a folder is not empty.
                    for folder in Path(path).parents[:-1]:
                        (self.folder / folder).rmdir()

    def save(self) -> None:
        with writing(self.folder / REGISTRY) as draft:
            draft.write_text(json.dumps({"site_name": self.site_name, "files": self.entries}))

    def _is_input(self, path: str) -> bool:
        target, entry = self.folder / path, self.entries.get(path)
        is_foreign = self._stamp(path) not in ("", entry and entry.stamp)
        return self.inputs.hold(target) or (is_foreign and self.inputs.were_read_from(target))

    def _stamp(self, path: str) -> str:
        try:
            stat = (self.folder / path).stat()
        except FileNotFoundError:
            return ""
        return f"{stat.st_size}@{stat.st_mtime_ns}"

    def _inside(self, path: str) -> Path:
        target = self.folder / path
        if not target.resolve().is_relative_to(self.folder):
            raise UserError(f"{target} leads outside {self.folder}. Remove the link that does so.")
        return target


def export_phones(site: Site, out: Path, selection: Selection) -> Outcome:
    with open_published(site) as published:
        inputs = Inputs(site, published)
        if inputs.hold(out):
            raise UserError(
                f"{out} is in the inbox, where nothing is written. Name another folder."
            )
        tree = _Tree(out, scalar(published, "select site_name from audit.publication"), inputs)
        files = all_files(published)
        streams = {each.name for each in streams_by_alias(site.settings["phone_streams"]).values()}
        participants = {file.participant_id for file in files}
        participants |= {entry.participant_id for entry in tree.entries.values()}
        _check_known("stream", selection.streams, streams)
        _check_known("participant", selection.participants, participants)

        wanted = [f for f in files if selection.has(f.participant_id, f.stream, f.started_at)]
        changed = [file for file in wanted if not tree.is_current(file)]
        tree.outcome.unchanged = len(wanted) - len(changed)
        out.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            tree.remove_others(wanted, selection)
            for file, content in csv_contents(published, [f for f in changed if not f.source]):
                tree.write(file, content)
            for file in changed:
                if file.source:
                    _copy_recording(site, file, tree)
        finally:
            tree.save()
    return tree.outcome


def _check_known(kind: str, names: Collection[str], known: Collection[str]) -> None:
    for name in sorted(set(names) - set(known)):
        some = ", ".join(sorted(known)[:25]) or "none"
        raise UserError(f"There is no {kind} {name}. Known: {some}{', ...' * (len(known) > 25)}.")


def _copy_recording(site: Site, file: WantedFile, tree: _Tree) -> None:
    """Sound is in no database, so it comes from an unchanged copy of the file that was loaded."""
    found = _intact(site, str(file.source), file.version)
    if not found:
        names = tree.inputs.names.get(str(file.file_key), [])
        found = next(filter(None, (_intact(site, name, file.version) for name in names)), None)
    if found:
        tree.write(file, b"".join(read_blocks(found, None, None)))
    else:
        tree.outcome.missing_recordings.append(str(file.source))


def _intact(site: Site, name: str, digest: str) -> Found | None:
    with suppress(OSError, RefusedFileError):
        found = find_loaded(site, "phones", name)
        if examine(found, "utf-8", is_text=False).digest == digest:
            return found
    return None

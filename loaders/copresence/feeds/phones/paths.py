"""What a file's path says: participant, stream, survey and time."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

from copresence.errors import RefusedFileError
from copresence.feeds.phones.streams import Stream

_EPOCH = datetime(1970, 1, 1)
_STORAGE_SUFFIXES = re.compile(r"(?:-duplicate-\w+|\.(?:zst|gz|xz|bz2))+$")
_EPOCH_NAME = re.compile(r"[0-9]{1,14}(?![0-9]|-[0-9]{2}-)")
_CLOCK_NAME = re.compile(r"(\d{4})-(\d\d)-(\d\d)[ T](\d\d)[_:](\d\d)[_:](\d\d)(?![+-](?!00[_:]00))")
_PHONE_NAME = re.compile(r"[^_]+_(?P<stream>[A-Za-z]\w*?)_[0-9]{10}")
_STUDY_ID = re.compile(r"[A-Za-z0-9]{24}")
_EXPECTED = "PARTICIPANT/STREAM/FILE or PARTICIPANT_STREAM_TIME.csv"

# Participant, stream, survey and the rest of the name.
_Parts = tuple[str, Stream, str, str]


class Upload(NamedTuple):
    participant_id: str
    stream: Stream
    survey_id: str | None
    named_at: datetime | None  # Only for the streams whose rows need it.
    extension: str


class PathReader:
    def __init__(self, streams: Mapping[str, Stream]) -> None:
        self._streams = streams
        aliases = "|".join(sorted(streams, key=len, reverse=True))
        self._phone_name = re.compile(f"(?:(.*?)_)??({aliases})_(.*)")

    def read(self, path: str) -> Upload:
        *folders, name = _STORAGE_SUFFIXES.sub("", path).split("/")
        extension = name.rpartition(".")[2].lower()
        if extension == "lock":
            raise RefusedFileError("mano has encrypted it; decrypt it first")
        by_name, by_folders = self._from_name(folders, name), self._from_folders(folders, name)
        # A name as on the phone overrules the folders; one that only resembles it does not.
        parts = (by_name or by_folders) if _PHONE_NAME.match(name) else (by_folders or by_name)
        if not parts:
            raise RefusedFileError(_why_unplaced(folders, name))
        participant, stream, survey, name = parts
        if not participant.strip() or _STUDY_ID.fullmatch(participant):
            raise RefusedFileError(f"its path names no participant; expected {_EXPECTED}")
        if "," in survey:
            raise RefusedFileError(f"the survey id in its path, {survey}, has a comma")
        return Upload(
            participant,
            stream,
            (survey or "unknown_survey_id") if stream.per_survey else None,
            _time_in(name) if isinstance(stream.time, str) else None,
            extension,
        )

    def _from_name(self, folders: list[str], name: str) -> _Parts | None:
        """As on the phone. The server's identifiers_TIME.csv lies in the participant's folder."""
        if not (match := self._phone_name.fullmatch(name)):
            return None
        participant, stream, rest = match[1], self._streams[match[2]], match[3]
        if participant is None:
            if stream.name != "identifiers":
                return None
            participant = folders[-1] if folders else ""
        with_survey = stream.per_survey and re.fullmatch(r"(\w+?)_([0-9]{10}.*)", rest)
        survey, rest = with_survey.groups() if with_survey else ("", rest)
        return participant, stream, survey, rest

    def _from_folders(self, folders: list[str], name: str) -> _Parts | None:
        """As on the server, which splits ios_log into two levels, or in a download."""
        *_, third, second, last = "", "", "", *folders
        if (stream := self._streams.get(second)) and stream.per_survey:
            return third, stream, last, name
        if stream := self._streams.get(f"{second}_{last}"):
            return third, stream, "", name
        if stream := self._streams.get(last):
            return second, stream, "", name.removeprefix("identifiers_")
        return None


def _why_unplaced(folders: list[str], name: str) -> str:
    if match := _PHONE_NAME.match(name):
        stream = match["stream"]
    elif len(folders) > 1:
        stream = folders[-1]
    else:
        return f"its path names no participant and stream; expected {_EXPECTED}"
    return f"{stream} is not a known stream; the setting phone_streams can describe it"


def _time_in(name: str) -> datetime | None:
    if match := _CLOCK_NAME.match(name):
        with suppress(ValueError):
            return datetime.fromisoformat("{}-{}-{} {}:{}:{}".format(*match.groups()))
    elif match := _EPOCH_NAME.match(name):
        # Identifiers and Android's audio are named in seconds, all else in milliseconds.
        return _EPOCH + timedelta(milliseconds=int(match[0]) * (1000 if len(match[0]) <= 10 else 1))
    return None

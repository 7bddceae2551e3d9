"""Which files the published marts call for, and where each belongs."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from hashlib import sha256
from typing import NamedTuple

from copresence.database import Connection

_LONGEST_NAME = 200
# Timings are binned for each survey, so fct_phone_hours is too coarse for them.
_FILES = """
    select participant_id, stream, null as survey_id, hour_started_at as started_at,
        1 as number, 'csv' as extension, content_hash::varchar as version, row_count,
        null as source, null as file_key
    from phones.fct_phone_hours where stream <> 'survey_timings'
    union all
    select participant_id, 'survey_timings', coalesce(survey_id, 'unknown_survey_id'),
        date_trunc('hour', utc_time), 1, 'csv',
        sum(hash(hash(timestamp, uploaded_header, uploaded_text)))::varchar, count(*), null, null
    from phones.fct_survey_timings group by all
    union all
    select participant_id, 'survey_answers', survey_id, date_trunc('second', utc_time),
        submission_number, 'csv',
        sum(hash(hash(answer_number, uploaded_header, uploaded_text)))::varchar, count(*),
        null, null
    from phones.fct_survey_answers group by all
    union all
    select participant_id, stream, survey_id, date_trunc('second', utc_time) as started_at,
        row_number() over (
            partition by participant_id, stream, survey_id, started_at, extension order by digest
        ),
        extension, digest, 0, path, file_key
    from (
        select *, 'audio_recordings' as stream from phones.fct_audio_recordings
        union all by name
        select *, 'ambient_audio' as stream from phones.fct_ambient_audio
    )
    inner join audit.fct_files using (file_key)
"""


class WantedFile(NamedTuple):
    participant_id: str
    stream: str
    survey_id: str | None
    started_at: datetime
    number: int
    extension: str
    version: str  # Changes when the content does.
    row_count: int
    source: str | None  # Where a recording was loaded from.
    file_key: str | None

    @property
    def path(self) -> str:
        folders = filter(None, (self.participant_id, self.stream, self.survey_id))
        clash = f"_{self.number}" if self.number > 1 else ""
        name = f"{self.started_at:%Y-%m-%d %H_%M_%S}+00_00{clash}.{self.extension}"
        return "/".join([*map(_folder_name, folders), name])


@dataclass(frozen=True)
class Selection:
    """As in the API, both bounds are inclusive and apply to a file's start."""

    participants: Collection[str] = ()
    streams: Collection[str] = ()
    first: datetime = datetime.min
    last: datetime = datetime.max

    def has(self, participant_id: str, stream: str, started_at: datetime) -> bool:
        return (
            (not self.participants or participant_id in self.participants)
            and (not self.streams or stream in self.streams)
            and self.first <= started_at <= self.last
        )


def all_files(published: Connection) -> list[WantedFile]:
    rows = published.execute(f"from ({_FILES}) order by stream, started_at").fetchall()
    return list(map(WantedFile._make, rows))


@cache
def _folder_name(name: str) -> str:
    """Percent-encoded, dots too, so that no name from the data means anything in a path."""
    safe = re.sub(rb"[^\w-]", lambda byte: b"%%%02X" % ord(byte[0]), name.encode()).decode()
    if len(safe) > _LONGEST_NAME:
        return f"{safe[: _LONGEST_NAME - 17]}~{sha256(name.encode()).hexdigest()[:16]}"
    return safe

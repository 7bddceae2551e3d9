"""Follow a person's contacts outwards, and forwards in time."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from copresence.database import Connection, records, scalar
from copresence.errors import UserError

Rows = list[dict[str, Any]]

_PLACES = """
    create or replace temp view places as
    select
        access_point_key,
        coalesce(name, 'unnamed') as access_point,
        coalesce(description, building_key) as building,
        floor
    from wifi.dim_access_points
"""

# Whom the people in `sources` exposed. A subject counts only on dates when it used the account.
_NEXT_STEP = """
    create or replace temp table step as
    with shared as (
        from wifi.overlaps_of(getvariable('sources'), $first, $last)
        where other_person_key <> $subject and (person_key <> $subject or local_date in $dates)
    )
    from shared
    qualify is_contact
        or sum(duration_seconds) over (partition by person_key, other_person_key) >= $cumulative
"""

_NEWLY_REACHED = """
    with reached as (
        from step where other_person_key not in (select person_key from exposed)
    ),
    -- Time with two sources at once is still one stretch of time.
    merged as (
        select *,
            greatest(0, epoch(ended_at - greatest(started_at, max(ended_at) over earlier)))
                as seconds
        from reached
        window earlier as (
            partition by other_person_key order by started_at, ended_at
            rows between unbounded preceding and 1 preceding
        )
    )
    select
        $depth as depth,
        contact.label as person,
        contact.is_device,
        arg_min(source.label, (started_at, source.label)) as via,
        round(sum(seconds), 3) / 60 as minutes,
        count(*) as times,
        bool_or(is_contact) as is_contact,
        min(started_at) as started_at,
        max(ended_at) as ended_at,
        list_sort(list(distinct access_point || coalesce(' (' || building || ')', ''))) as places
    from merged
    inner join places using (access_point_key)
    inner join wifi.dim_people as contact on merged.other_person_key = contact.person_key
    inner join wifi.dim_people as source on merged.person_key = source.person_key
    group by contact.person_key, contact.label, contact.is_device
    order by minutes desc, person
"""


@dataclass(frozen=True)
class Question:
    username: str
    first_date: date
    last_date: date
    depth: int = 1
    cumulative_minutes: float | None = None


@dataclass
class Subject:
    """The person traced, or one device of a shared account."""

    label: str
    stays: Rows
    contacts: Rows


@dataclass
class Trace:
    timezone: str
    subjects: list[Subject]
    warnings: list[str]


def trace(published: Connection, question: Question) -> Trace:
    user_key = scalar(
        published,
        "select user_key from wifi.dim_users where username = ?",
        [question.username.strip()],
    )
    if user_key is None:
        raise UserError(
            f"No session has the username {question.username}. Give it as the log writes it, "
            "hashed if the log is; wifi.dim_users lists them all."
        )
    published.execute(_PLACES)
    zone = scalar(published, "select site_timezone from audit.publication")
    people = records(
        published,
        """
        select person_key, label, is_device, list(distinct local_date) as dates
        from wifi.fct_person_devices as used inner join wifi.dim_people using (person_key)
        where used.user_key = ? and is_followed and local_date between ?::date - 2 and ?
        group by all order by is_device, label
        """,
        [user_key, question.first_date, question.last_date],
    )
    subjects, warnings = [], _gaps(published, question)
    for person in people:
        if stays := _stays(published, question, person, zone):
            subjects.append(Subject(person["label"], stays, _contacts(published, question, person)))
    if devices := sum(subject.label != question.username.strip() for subject in subjects):
        warnings.append(f"The account is shared, so its {devices:,} device(s) are traced apart.")
    if not subjects:
        warnings.append("The user has no stay in this window.")
    return Trace(zone, subjects, warnings)


def _gaps(published: Connection, question: Question) -> list[str]:
    days = dict(
        published.execute(
            "select day, uncovered_hours from wifi.dim_days where day between ? and ? "
            "and is_within_log order by day",
            [question.first_date, question.last_date],
        ).fetchall()
    )
    warnings = []
    if gaps := [f"{day} ({hours:g} h)" for day, hours in days.items() if hours]:
        warnings.append(f"Pulls are missing on {', '.join(gaps)}, so contacts may be too.")
    if outside := (question.last_date - question.first_date).days + 1 - len(days):
        warnings.append(f"{outside:,} day(s) of the window lie outside the log.")
    return warnings


def _stays(published: Connection, question: Question, person: dict[str, Any], zone: str) -> Rows:
    return records(
        published,
        """
        select started_at, ended_at, duration_seconds / 60 as minutes, access_point, building, floor
        from wifi.fct_stays inner join places using (access_point_key)
        where person_key = $person and local_date in $dates
            and local_date between $first - 2 and $last
            and (local_date >= $first or ended_at > timezone($zone, $first::timestamp)::timestamp)
        order by started_at
        """,
        {
            "person": person["person_key"],
            "dates": person["dates"],
            "first": question.first_date,
            "last": question.last_date,
            "zone": zone,
        },
    )


def _contacts(published: Connection, question: Question, person: dict[str, Any]) -> Rows:
    """Each person reached, at the fewest steps from the subject."""
    published.execute(f"""
        set variable sources = [{{person_key: {person["person_key"]}, since: null::timestamp}}];
        create or replace temp table exposed (person_key bigint, since timestamp)
    """)
    minutes = question.cumulative_minutes
    parameters = {
        "first": question.first_date,
        "last": question.last_date,
        "subject": person["person_key"],
        "dates": person["dates"],
        "cumulative": None if minutes is None else 60 * minutes,
    }
    contacts: Rows = []
    for depth in range(1, question.depth + 1):
        published.execute(_NEXT_STEP, parameters)
        contacts += records(published, _NEWLY_REACHED, {"depth": depth})
        if depth == question.depth or not _advance(published):
            break
    return contacts


def _advance(published: Connection) -> bool:
    """The next sources: people just reached, and those whom a longer chain reached sooner."""
    published.execute("""
        set variable sources = (
            select list({person_key: person_key, since: first_at})
            from (select other_person_key, min(started_at) from step group by 1)
                as reached (person_key, first_at)
            left join (select person_key, min(since) as since from exposed group by 1)
                using (person_key)
            where since is null or first_at < since
        );
        insert into exposed select other_person_key, min(started_at) from step group by 1
    """)
    return bool(scalar(published, "select getvariable('sources') is not null"))

"""What the study's phones have recorded, whose has gone quiet, and what their scans can show."""

from datetime import timedelta

from copresence.database import Connection, records, scalar
from copresence.errors import UserError
from copresence.ingest.report import counted
from copresence.site import Site
from copresence.status.section import Section

_QUIET_SHOWN = 20


def section(site: Site, published: Connection) -> Section:
    participants = records(
        published,
        """
        select participant_id, max(last_row_at) as last_row_at, min(local_date) as first_day,
            max(local_date) as last_day, count(*) as days_with_data, sum(row_count) as row_count
        from phones.fct_phone_days group by participant_id order by last_row_at, participant_id
        """,
    )
    rows = sum(each["row_count"] for each in participants)
    result = Section("Phones", {"rows": rows, "participants": participants, "quiet": []})
    if not participants:
        result.lines.append(
            "No rows of a binned stream, so their tables are empty. Put uploads in inbox/phones."
        )
        return result

    latest = participants[-1]["last_row_at"]
    result.headline = (
        f"{counted(rows, 'row')} of {counted(len(participants), 'participant')}, "
        f"{min(each['first_day'] for each in participants)} to {participants[-1]['last_day']}."
    )
    result.lines.append(f"Latest row: {latest:%Y-%m-%d %H:%M} UTC.")
    # Measured against the other phones, not the clock, so that a finished study reads the same.
    limit = _quiet_time(site)
    quiet = [each for each in participants if latest - each["last_row_at"] > limit]
    result.figures["quiet"] = [each["participant_id"] for each in quiet]
    # Those who fell silent last are the ones that a call can still bring back.
    for each in quiet[::-1][:_QUIET_SHOWN]:
        result.lines.append(
            f"Quiet: {each['participant_id']}, since {each['last_row_at']:%Y-%m-%d %H:%M} UTC, "
            f"after {counted(each['days_with_data'], 'day')} with data."
        )
    if quiet:
        result.warnings.append(
            f"{len(quiet):,} of {counted(len(participants), 'phone')} had no data in the study's "
            f"last {limit / timedelta(hours=1):g} hours (see phones.fct_phone_days)."
        )
    _explain_scans(published, result)
    return result


def _quiet_time(site: Site) -> timedelta:
    hours = site.settings["quiet_phone_hours"]
    if isinstance(hours, bool) or not isinstance(hours, int | float) or not 0 < hours <= 1e6:
        raise UserError(
            f"The setting quiet_phone_hours is {hours}, but it must be a positive number of hours. "
            "Change it under vars in dbt_project.yml."
        )
    return timedelta(hours=hours)


def _explain_scans(published: Connection, result: Section) -> None:
    latest = scalar(published, "select max(utc_time) from phones.fct_bluetooth")
    if latest is None:
        return
    (figures,) = records(
        published,
        """
        select count(distinct participant_id) as scanning_phones,
            count(distinct participant_id) filter (length(hashed_mac) = 88) as salting_phones,
            (select count(*) from phones.dim_phone_addresses) as named_addresses
        from phones.fct_bluetooth where utc_time > ?
        """,
        [latest - timedelta(days=7)],
    )
    result.figures |= figures
    if figures["salting_phones"]:
        result.lines.append(
            f"Bluetooth: hashes are salted on {figures['salting_phones']:,} of "
            f"{counted(figures['scanning_phones'], 'phone')} in the last week of scans, so no "
            "meetings can come of them. Meetings need the study's anonymized hashing turned off."
        )
    elif not figures["named_addresses"]:
        result.lines.append(
            "Bluetooth: no address names a participant, so no meetings can come of the scans. "
            "List the addresses in seeds/phone_addresses.csv."
        )

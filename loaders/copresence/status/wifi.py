"""Sessions, gaps in the log, and how many access points have a place."""

from copresence.database import Connection, records
from copresence.ingest.report import counted
from copresence.site import Site
from copresence.status.section import Section

_GAPS_SHOWN = 5


def section(site: Site, published: Connection) -> Section:
    (figures,) = records(
        published,
        """
        select * from (
            select coalesce(sum(session_count), 0) as sessions,
                min(day) filter (session_count > 0) as first_day,
                max(day) filter (session_count > 0) as last_day,
                sum(overlong_session_count) as overlong_sessions,
                sum(clock_fault_count) as clock_faults,
                sum(access_point_conflict_count) as access_point_conflicts
            from wifi.dim_days
        ), (select count(username) as users from wifi.dim_users),
        (select count(*) as devices from wifi.dim_devices),
        (
            select count(*) as access_points,
                count(*) filter (is_resolved) as resolved_access_points
            from wifi.dim_access_points where is_seen
        )
        """,
    )
    result = Section("Wi-Fi", figures)
    if not figures["sessions"]:
        result.lines.append("No sessions, so the wifi tables are empty. Put logs in inbox/wifi.")
        return result

    result.headline = (
        f"{counted(figures['sessions'], 'session')} of {counted(figures['users'], 'user')} and "
        f"{counted(figures['devices'], 'device')}, {figures['first_day']} to {figures['last_day']}."
    )
    resolved, seen = figures["resolved_access_points"], figures["access_points"]
    result.lines.append(
        f"Access points: {resolved:,} of {seen:,} resolved ({resolved / seen:.1%})."
    )
    if not resolved:
        result.lines.append("No access point has a building, so visits and flows are empty.")
    if resolved < seen:
        result.lines.append("`copresence export unresolved` gives the rest as rows for ap.csv.")
    result.lines.append(
        f"Flagged sessions: {figures['overlong_sessions']:,} overlong, "
        f"{figures['clock_faults']:,} with a clock fault, "
        f"{figures['access_point_conflicts']:,} at conflicting access points."
    )
    figures["gaps"] = gaps = records(
        published,
        """
        select day, uncovered_hours from wifi.dim_days
        where uncovered_hours > 0 and day > ? and day < ? order by day desc
        """,
        [figures["first_day"], figures["last_day"]],
    )
    if gaps:
        latest = ", ".join(
            f"{gap['day']} ({gap['uncovered_hours']} h)" for gap in gaps[:_GAPS_SHOWN]
        )
        result.lines.append(f"Gaps in the log on {counted(len(gaps), 'day')}; latest: {latest}.")
    return result

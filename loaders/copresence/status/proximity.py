"""Meetings, what the settings did to the sightings, and why the graph may be empty."""

from typing import Any

from copresence.database import Connection, records
from copresence.ingest.report import counted
from copresence.site import Site
from copresence.status.section import Section

NO_SCANS = "no Wi-Fi scans place the meetings, so the types of relationship cannot be told"
_FAULTS = {
    "reading_without_trace": "Scan readings whose trace has not arrived",
    "reading_of_reused_trace": "Scan readings that count in several scans with one trace id",
    "date_not_in_year": "Sightings dated 29 February, which bluetooth_year does not have",
}


def section(site: Site, published: Connection) -> Section:
    (figures,) = records(
        published,
        """
        select * from (
            select coalesce(sum(line_count), 0) as sightings, sum(kept_count) as kept,
                sum(weak_count) as weak, sum(no_sender_count) as no_sender,
                sum(self_count) as of_itself, sum(no_signal_count) as no_signal,
                median(scan_interval_seconds) as scan_interval_seconds,
                min(local_date) as first_day, max(local_date) as last_day
            from proximity.fct_sighting_days
        ), (
            select count(*) filter (not is_continuation) as meetings,
                count(*) filter (location in ('public', 'class', 'path')) as placed,
                count(*) filter (location_strategy = 'default') as on_dates_without_scans,
                count(access_point_id) as placed_by_scans, count(*) as meeting_parts,
                count(access_point_id) filter (location <> 'path') as in_listed_places
            from proximity.fct_meetings
        ), (
            select count(*) filter (node_id is null) as unregistered_devices,
                count(*) filter (has_label_conflict) as label_conflicts,
                count(distinct node_id) filter (imei <> node_imei) as nodes_with_several_devices
            from proximity.dim_proximity_devices
        ), (select count(*) as pairs from proximity.fct_pairs),
        (select count(*) as nodes, max(community) as communities from proximity.fct_nodes),
        (select count(*) as relationships from proximity.fct_relationships)
        """,
    )
    result = Section("Proximity", figures)
    figures["faults"] = records(
        published,
        """
        select fault, sum(line_count) as lines, min(path) as path
        from audit.fct_proximity_faults inner join audit.fct_files using (file_key)
        group by fault order by fault
        """,
    )
    result.warnings = [
        f"{_FAULTS[row['fault']]}: {counted(row['lines'], 'line')}, first in {row['path']}."
        for row in figures["faults"]
    ]
    if not figures["sightings"]:
        result.lines.append("No sightings, so there are no meetings. Put them in inbox/bluetooth.")
        return result

    result.headline = (
        f"{counted(figures['meetings'], 'meeting')}, {counted(figures['pairs'], 'pair')} and "
        f"{counted(figures['nodes'], 'node')}, {figures['first_day']} to {figures['last_day']}."
    )
    result.lines = [*_sighting_lines(figures), *_graph_lines(figures)]
    result.warnings += _warnings(site, figures)
    return result


def _sighting_lines(figures: dict[str, Any]) -> list[str]:
    lines = [
        f"Sightings: {figures['sightings']:,} = {figures['kept']:,} kept + "
        f"{figures['weak']:,} too weak + {figures['no_sender']:,} with no sender + "
        f"{figures['of_itself']:,} of the device itself."
    ]
    if figures["no_signal"]:
        lines.append(f"No cut applies to the {figures['no_signal']:,} that have no signal column.")
    if interval := figures["scan_interval_seconds"]:
        lines.append(f"Devices scan about every {round(interval, 1):g} s.")
    return lines


def _graph_lines(figures: dict[str, Any]) -> list[str]:
    lines = []
    if figures["placed"]:
        lines.append(
            f"Locations: {figures['placed'] / figures['meeting_parts']:.1%} of meetings have one; "
            f"{figures['on_dates_without_scans']:,} are on dates with no Wi-Fi scans. "
            f"Relationships: {figures['relationships']:,}."
        )
    elif figures["meetings"]:
        lines.append(f"fct_relationships is empty: {NO_SCANS}. Pairs and nodes need none.")
    if figures["placed_by_scans"] and not figures["in_listed_places"]:
        lines.append("Every location is `path`. List public places and classes in place_types.csv.")
    if count := figures["unregistered_devices"]:
        lines.append(
            f"Not in the registry, so in meetings but no pair: {counted(count, 'device')}."
        )
    if count := figures["nodes_with_several_devices"]:
        lines.append(f"Labels that join several devices into one node: {count:,}.")
    return lines


def _warnings(site: Site, figures: dict[str, Any]) -> list[str]:
    warnings = []
    weak, with_signal = figures["weak"], figures["weak"] + figures["kept"] - figures["no_signal"]
    if 10 * weak > 9 * with_signal:
        warnings.append(
            f"min_rssi_dbm ({site.settings['min_rssi_dbm']}) drops {weak / with_signal:.1%} of "
            "the sightings. Modern phones read weaker signals; consider a lower value."
        )
    gap, interval = site.settings["meeting_gap_seconds"], figures["scan_interval_seconds"]
    if interval and gap < 2 * round(interval):
        warnings.append(
            f"meeting_gap_seconds ({gap}) is under twice the usual scan interval "
            f"({interval:.0f} s), so one missed scan ends a meeting."
        )
    if count := figures["label_conflicts"]:
        warnings.append(
            f"The registry gives several labels to {counted(count, 'device')}, and the smallest is "
            "used. Withdraw the outdated file with `copresence unload`."
        )
    return warnings

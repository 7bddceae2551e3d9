"""How fresh each feed's indicators are, and what is wrong with packages or clocks."""

from copresence.database import Connection, records
from copresence.ingest.report import counted
from copresence.site import Site
from copresence.status.section import Section

_SHOWN = 5
_CONFLICTS = {
    "site_is_kept_here": (
        "{path} does not count for {site}, whose own data is kept here. Unload one or the other, "
        "or give each site its own site_name."
    ),
    "folded_total_is_cut": (
        "{path} has folded totals of {site} from {first_hour_at:%Y-%m-%d} to "
        "{last_hour_at:%Y-%m-%d}, and a later export claims only some of those hours. The totals "
        "stand, and the later figures that overlap them do not count. Unload it to use those."
    ),
}


def section(site: Site, published: Connection) -> Section:
    feeds = records(
        published,
        """
        select feed, count(distinct site) as sites, count(*) as hourly_rows,
            min(local_date) as first_day, max(local_date) as last_day,
            max(hour_started_at) as latest_hour_at
        from usage.fct_indicators group by feed order by feed
        """,
    )
    (figures,) = records(
        published,
        """
        select
            coalesce(sum(requests), 0) as requests, coalesce(sum(pages_opened), 0) as pages_opened,
            count(distinct site) as web_sites,
            (select count(distinct year_start) from usage.fct_folded_indicators) as folded_years
        from usage.rpt_usage where horizon = 'year' and site <> '(all sites)'
        """,
    )
    result = Section("Usage", {**figures, "feeds": feeds})
    if figures["requests"]:
        result.headline = (
            f"{counted(figures['pages_opened'], 'page')} opened in "
            f"{counted(figures['requests'], 'request')} at {counted(figures['web_sites'], 'site')}."
        )
    else:
        result.lines.append("No requests, so no package or page is ranked. Put logs in inbox/web.")
    result.lines += [
        f"{feed['feed']}: {counted(feed['hourly_rows'], 'hourly indicator')} of "
        f"{counted(feed['sites'], 'site')}, {feed['first_day']} to {feed['last_day']}."
        for feed in feeds
    ]
    if figures["folded_years"]:
        years = counted(figures["folded_years"], "year")
        result.lines.append(f"Earlier hours are folded into the totals of {years}.")
    if figures["requests"] and not figures["pages_opened"]:
        result.warnings.append(
            "No request opened a page of a package. Check the hosts in seeds/packages.yaml, "
            "and default_web_host for logs that name no host."
        )
    result.warnings += _skipped_packages(published, result) + _clock_jumps(published, result)
    result.warnings += _export_conflicts(published, result)
    return result


def _export_conflicts(published: Connection, result: Section) -> list[str]:
    result.figures["export_conflicts"] = conflicts = records(
        published,
        """
        select path, site, conflict, first_hour_at, last_hour_at
        from audit.fct_export_conflicts inner join audit.fct_files using (file_key)
        order by path, site
        """,
    )
    warnings = [_CONFLICTS[each["conflict"]].format_map(each) for each in conflicts[:_SHOWN]]
    if len(conflicts) > _SHOWN:
        warnings.append(f"audit.fct_export_conflicts lists {len(conflicts) - _SHOWN:,} more.")
    return warnings


def _skipped_packages(published: Connection, result: Section) -> list[str]:
    result.figures["skipped_packages"] = entries = records(
        published,
        """
        select entry_number, title, skipped_because from usage.dim_packages
        where skipped_because is not null order by entry_number
        """,
    )
    return [
        f"Entry {entry['entry_number']} of seeds/packages.yaml ({entry['title'] or 'untitled'}) "
        f"is skipped: {entry['skipped_because']}."
        for entry in entries[:_SHOWN]
    ]


def _clock_jumps(published: Connection, result: Section) -> list[str]:
    result.figures["clock_jumps"] = jumps = records(
        published,
        """
        select path, earlier_at, later_at
        from audit.fct_clock_jumps inner join audit.fct_files using (file_key)
        order by later_at desc, path
        """,
    )
    if not jumps:
        return []
    return [
        f"The time in {jumps[0]['path']} jumps between {jumps[0]['earlier_at']:%Y-%m-%d} and "
        f"{jumps[0]['later_at']:%Y-%m-%d}: the clock was wrong, or the machine was off. "
        f"audit.fct_clock_jumps lists {counted(len(jumps), 'such jump')}."
    ]

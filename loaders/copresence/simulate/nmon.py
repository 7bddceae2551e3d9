"""The nmon feed: a daily recording of the hotspot's server in inbox/nmon."""

from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from copresence.simulate.campus import Campus
from copresence.simulate.clock import SECOND
from copresence.simulate.seeds import MONTHS

HOST = "hotspot"
INTERVAL_SECONDS = 300

_HEADERS = (
    f"CPU_ALL,CPU Total {HOST},User%,Sys%,Wait%,Idle%,Steal%,Busy,CPUs",
    f"MEM,Memory MB {HOST},memtotal,swaptotal,memfree,swapfree,cached,buffers",
    f"NET,Network I/O {HOST},lo-read-KB/s,wlan0-read-KB/s,lo-write-KB/s,wlan0-write-KB/s,",
    f"DISKBUSY,Disk %Busy {HOST},mmcblk0,mmcblk0p1",
    f"DISKREAD,Disk Read KB/s {HOST},mmcblk0,mmcblk0p1",
    f"DISKWRITE,Disk Write KB/s {HOST},mmcblk0,mmcblk0p1",
)


def write(campus: Campus, site_dir: Path, *, truth: bool = True) -> None:
    """The server runs from 06:00 to midnight, which is all the truth there is to write."""
    inbox = site_dir / "inbox" / "nmon"
    inbox.mkdir(parents=True, exist_ok=True)
    for day in range(campus.days):
        path = inbox / f"{HOST}_{campus.date_of(day):%y%m%d}_0600.nmon"
        path.write_text("\n".join(_lines(campus, day)) + "\n", encoding="utf-8")


def _lines(campus: Campus, day: int) -> Iterator[str]:
    rng, date = campus.random("nmon", day), campus.date_of(day)
    date_text = f"{date:%d}-{MONTHS[date.month - 1].upper()}-{date:%Y}"
    yield from ("AAA,progname,nmon", f"AAA,host,{HOST}", "AAA,OS,Linux,6.6.0,simulated,aarch64")
    yield from ("AAA,time,06:00.00", f"AAA,date,{date_text}", f"AAA,interval,{INTERVAL_SECONDS}")
    yield from _HEADERS
    instants = range(campus.instant(day, 6), campus.instant(day + 1), INTERVAL_SECONDS * SECOND)
    for number, instant in enumerate(instants, 1):
        clock = datetime.fromtimestamp(instant // SECOND + 1, ZoneInfo(campus.timezone))
        is_busy = campus.is_teaching_day(day) and 9 <= clock.hour < 17
        load = rng.uniform(0.5, 1.5) * (20 if is_busy else 4)
        tag = f"T{number:04d}"
        yield f"ZZZZ,{tag},{clock:%H:%M:%S},{date_text}"
        yield f"CPU_ALL,{tag},{load:.1f},2.0,0.0,{98 - load:.1f},0.0,,4"
        yield f"MEM,{tag},3800.0,100.0,{1900 - 10 * load:.1f},100.0,1400.0,60.0"
        yield f"NET,{tag},0.4,{load / 4:.1f},0.4,{6 * load:.1f},"
        for section, value in ("BUSY", load / 3), ("READ", 4 * load), ("WRITE", load / 5):
            yield f"DISK{section},{tag},{value:.1f},{value:.1f}"

"""The proximity feeds: sightings and registries in inbox/bluetooth, scans in inbox/wifi_scans."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from copresence.simulate.arrays import Texts, arrow_text
from copresence.simulate.bluetooth_scans import Scans, readings_of, scans_on, sightings_of
from copresence.simulate.campus import Campus
from copresence.simulate.truth import labels, timestamps, truth_writer

CARRIERS = 40
_CSV = csv.WriteOptions(include_header=False, quoting_style="none")


def write(
    campus: Campus,
    site_dir: Path,
    *,
    truth: bool = True,
    carriers: int = CARRIERS,
    event_3: bool = False,
) -> None:
    """Write a file of each kind per local day, for the first `carriers` people.

    With `event_3` the sightings have that layout, for which the site needs `bluetooth_year`.
    """
    imeis = np.char.mod("0044%011d", 1000 + np.arange(min(carriers, campus.people)) * 7)
    _write_seeds(campus, site_dir, imeis)
    bluetooth, wifi_scans = site_dir / "inbox/bluetooth", site_dir / "inbox/wifi_scans"
    # The last device is missing from the registry, to show what becomes of such a one.
    registered = np.arange(len(imeis) - 1)
    nodes = np.char.mod("node%d", np.arange(len(imeis)))
    names = np.char.mod("P%03d", registered + 1)
    _write_csv(bluetooth / "deviceID.csv", {"imei": imeis[registered], "id": names})
    if event_3:
        columns = {"node": nodes[registered], "imei": imeis[registered]}
        _write_csv(bluetooth / "device_1.csv", columns)

    traces_so_far = 0
    for day in range(campus.days):
        date, scans = campus.date_of(day), scans_on(campus, day, len(imeis))
        scan, sender, rssi = sightings_of(campus, day, scans)
        receivers = labels(imeis, scans.person[scan])
        if event_3:
            # Some senders are known only by their node, which device_1 turns into the IMEI.
            named = np.where((scan % 10 == 0) & (sender < len(registered)), len(imeis), sender)
            clock = _local_clock(campus, scans, "%H.%M:%S").take(scan)
            sightings = {
                "rcvrimei": receivers,
                "sndrimei": labels(np.append(imeis, ""), named),
                "time": clock,
                "month": pa.repeat(f"{date:%m}", len(scan)),
                "date": pa.repeat(f"{date:%d}", len(scan)),
                "rssi": rssi,
                "sndrnode": labels(nodes, sender),
            }
        else:
            sightings = {
                "timestamp": scans.time[scan],
                "receiver": receivers,
                "sender": labels(imeis, sender),
                "rssi": rssi,
            }
        _write_csv(bluetooth / f"sightings_{date}.csv", sightings)

        trace = traces_so_far + 1 + np.arange(len(scans))
        traces_so_far += len(scans)
        scanned_at = _local_clock(campus, scans, "%Y-%m-%d %H:%M:%S")
        traces = {"id": trace, "imei": labels(imeis, scans.person), "timestamp": scanned_at}
        _write_csv(wifi_scans / f"trace_{date}.csv", traces)
        scan, room, signal = readings_of(campus, day, scans)
        readings = {"trace": trace[scan], "ap": room, "ssi": signal}
        _write_csv(wifi_scans / f"event_{date}.csv", readings)

    if truth:
        with truth_writer(site_dir, "bluetooth_devices") as append:
            usernames = campus.population.username[: len(imeis)]
            append(pa.table({"imei": arrow_text(imeis), "username": arrow_text(usernames)}))


def _write_seeds(campus: Campus, site_dir: Path, imeis: Texts) -> None:
    people, places = campus.population, campus.places
    listed = np.arange(len(imeis) - 1)
    participants = {
        "imei": imeis[listed],
        "label": pa.nulls(len(listed), pa.string()),
        "class_group": people.class_group[listed],
        "friend_group": people.friend_group[listed],
    }
    _write_csv(site_dir / "seeds/participants.csv", participants)
    rooms = np.flatnonzero(np.isin(places.kind, ["public", "class"]))
    place_types = {"access_point_id": rooms, "location": places.kind[rooms]}
    _write_csv(site_dir / "seeds/place_types.csv", place_types)


def _local_clock(campus: Campus, scans: Scans, pattern: str) -> pa.Array:
    """Seconds come with their milliseconds."""
    return pc.strftime(timestamps(scans.time).cast(pa.timestamp("ms", campus.timezone)), pattern)


def _write_csv(path: Path, columns: Mapping[str, Any]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.write(",".join(columns).encode() + b"\n")
        csv.write_csv(pa.table(columns), file, _CSV)

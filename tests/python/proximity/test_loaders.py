"""What the two loaders store, reject and refuse. Nothing here starts dbt."""

import random
from datetime import date, datetime, time

import pytest

EVENT_3 = "rcvrimei,sndrimei,time,month,date,rssi\n"
SAMPLES = {
    "bluetooth/event_3.csv": (EVENT_3, "0351,0352,9.05:07.250,03,01,-55"),
    "bluetooth/plain.csv": ("timestamp,receiver,sender,rssi\n", "2011-03-01 09:05:07,a,b,-55"),
    "bluetooth/deviceID.csv": ("imei,id\n", "0351,P1"),
    "bluetooth/device_1.csv": ("node,imei\n", "n1,0351"),
    "wifi_scans/trace.csv": ("id,imei,timestamp\n", "12,0351,2011-03-01 09:05:07.250"),
    "wifi_scans/event.csv": ("trace,ap,ssi\n", "12,7,40"),
}
STORED_LINES = """
    select file_id, sum(n) from (
        select file_id, len(sightings) as n from raw.bluetooth_events
        union all select file_id, len(sightings) from raw.bluetooth_sightings
        union all select file_id, 1 from raw.bluetooth_registry
        union all select file_id, 1 from raw.scan_traces
        union all select file_id, 1 from raw.scan_readings
    ) group by 1 order by 1
"""


def test_each_file_is_known_by_its_header(new_site):
    site = new_site()
    for name, (header, line) in SAMPLES.items():
        site.write(f"inbox/{name}.export", f"{header}{line}\n")
    site.write("inbox/bluetooth/nothing.csv", "")
    site.cli("load")

    clock = time(9, 5, 7, 250_000)
    assert site.raw(
        "select rcvrimei, sndrimei, month, day, sightings from raw.bluetooth_events"
    ) == [("0351", "0352", 3, 1, [{"clock": clock, "rssi": -55}])]
    assert site.raw("select * exclude (file_id, sightings) from raw.bluetooth_sightings") == [
        ("a", "b", date(2011, 3, 1), True)
    ]
    assert sorted(site.raw("select registry, imei, node from raw.bluetooth_registry")) == [
        ("deviceID", "0351", "P1"),
        ("device_1", "0351", "n1"),
    ]
    assert site.raw("select trace_id, imei, logged_at, is_local from raw.scan_traces") == [
        (12, "0351", datetime.combine(date(2011, 3, 1), clock), True)
    ]
    assert site.raw("select trace_id, ap, ssi from raw.scan_readings") == [(12, "7", 40)]


def test_every_spelling_of_a_time_is_one_instant(new_site):
    site = new_site()
    times = ["1300000000", "1300000000000", "2011-03-13T07:06:40Z", "2011-03-13 12:36:40+05:30"]
    site.write("inbox/bluetooth/a.csv", "timestamp,receiver,sender\n" + ",a,b\n".join([*times, ""]))
    site.cli("load")
    assert site.raw("select logged_date, is_local, sightings from raw.bluetooth_sightings") == [
        (date(2011, 3, 13), False, [{"clock": time(7, 6, 40), "rssi": None}] * 4)
    ]


def test_a_declared_layout_is_read(new_site):
    layout = {"delimiter": " ", "columns": {"seen_at": 1, "receiver": 2, "sender": 3}}
    site = new_site(bluetooth_layouts={"badges": layout})
    site.write("inbox/bluetooth/badges.txt", "1385982020 454 0640 MP MP\n")
    site.cli("load")
    assert site.raw("select receiver, sender, logged_date from raw.bluetooth_sightings") == [
        ("454", "0640", date(2013, 12, 2))
    ]


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        (
            "bluetooth/event_3.csv",
            {
                "a,b,9.05:07.250,02,30,-55": "not a day of the calendar",
                "a,b,9.05:07.250,13,01,-55": "not a day of the calendar",
                "a,b,9.05:07.250,3.4,01,-55": "not a day of the calendar",
                "a,b,24.00:00.000,03,01,-55": "not a time of day",
                "a,b,9.61:00.000,03,01,-55": "not a time of day",
                "a,b,9.05:07.250,03,01,127": "rssi is not a signal",
                "a,b,9.05:07.250,03,01,": "rssi is empty",
                ",b,9.05:07.250,03,01,-55": "rcvrimei is empty",
                "a,3.56E+14,9.05:07.250,03,01,-55": "a spreadsheet has rounded sndrimei",
            },
        ),
        (
            "bluetooth/plain.csv",
            {
                "2011-02-29 09:00:00,a,b,-55": "not a time",
                "12,a,b,-55": "before 2000",
                "2999-01-01 09:00:00,a,b,-55": "in the future",
                "1300000000,a,,-55": "sender is empty",
            },
        ),
        ("wifi_scans/trace.csv", {"1,a,2011-04-31 09:00:00.000": "not a time"}),
        (
            "wifi_scans/event.csv",
            {"1.5,7,40": "not a whole number", "1.2E+07,7,40": "not a whole", "1,7,": "ssi is not"},
        ),
    ],
)
def test_a_bad_line_is_rejected_with_its_cause(new_site, name, lines):
    site, (header, good) = new_site(), SAMPLES[name]
    site.write(f"inbox/{name}", header + "".join(f"{bad}\n{good}\n" for bad in lines))
    site.cli("load")
    rejects = site.raw("select line_number, reason from raw.rejected_lines order by 1")
    assert [number for number, _ in rejects] == list(range(2, 2 * len(lines) + 1, 2))
    for (_, reason), cause in zip(rejects, lines.values(), strict=True):
        assert cause in reason
    assert rejects[0][1] in site.cli("status")


def test_a_file_in_the_other_feeds_folder_is_refused(new_site):
    site = new_site()
    site.write("inbox/bluetooth/trace.csv", "".join(SAMPLES["wifi_scans/trace.csv"]))
    site.write("inbox/wifi_scans/ids.csv", "".join(SAMPLES["bluetooth/deviceID.csv"]))
    output = site.cli("load", exit_code=1)
    assert "inbox/bluetooth/trace.csv: it has the columns of trace" in output
    assert "inbox/wifi_scans/ids.csv: it has none of this feed's layouts" in output
    assert site.raw(STORED_LINES) == []


def test_damaged_lines_are_accounted_for_and_unload_leaves_nothing(new_site):
    site, rng = new_site(), random.Random(1)
    debris = [b"", b",", b'"', b"\xff", b"\0", b".", b"-", b"9" * 25, b"e9", b"nan", b"inf", b" "]
    for name, (header, good) in SAMPLES.items():
        lines = [header.encode()]
        for _ in range(500):
            line, cut = good.encode(), rng.randrange(len(good))
            damaged = line[:cut] + rng.choice(debris) + line[cut + rng.choice([0, 1, 4]) :]
            lines += [line + b"\n", damaged + b"\n"]
        site.write(f"inbox/{name}", b"".join(lines))
    site.cli("load")

    files = site.raw("""
        select file_id, lines_loaded, lines_read, lines_skipped + lines_rejected,
            lines_rejected = (select count(*) from raw.rejected_lines where file_id = files.file_id)
        from raw.files order by 1
    """)
    assert [file[:2] for file in files] == site.raw(STORED_LINES)
    for _, loaded, read, others, are_rejects_listed in files:
        assert read == loaded + others == 1001
        assert 500 <= loaded < 1000
        assert are_rejects_listed

    for name in SAMPLES:
        site.cli("unload", site.folder / "inbox" / name)
    assert site.raw(STORED_LINES) == site.raw("from raw.scan_id_ranges") == []

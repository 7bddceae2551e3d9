"""nmon recordings as far as the raw tables, which needs no dbt."""

import random

from usage_logs import damaged, every, line_counts, nmon

TIMES = every("2024-05-01 10:00", 12, minutes=10)
READINGS = "select * exclude (file_id) from raw.nmon_readings order by all"


def test_a_cut_off_last_line_is_reported_and_read_once_it_is_whole(new_site):
    site = new_site()
    site.write("inbox/nmon/box.nmon", nmon(TIMES[:2])[: -len("50.0,0.0,\n")])
    site.cli("load")
    assert site.raw("select line_number, reason from raw.rejected_lines") == [
        (14, "the last line is cut off")
    ]
    assert site.raw("select distinct tag from raw.nmon_readings where section = 'NET'") == [(1,)]

    site.write("inbox/nmon/box.nmon", nmon(TIMES))
    site.write("inbox/nmon/older-copy.nmon", nmon(TIMES[:5]))
    site.cli("load")
    assert line_counts(site) == (8 + 36, 36, 8, 0)
    assert site.raw("select count(*) from raw.nmon_snapshots") == [(12,)]
    assert site.raw("select count(*) from raw.files") == [(1,)]


def test_sorted_lines_and_aix_errors_change_nothing(new_site):
    plain, shuffled = new_site(), new_site()
    plain.write("inbox/nmon/box.nmon", nmon(TIMES))
    lines = [*nmon(TIMES).splitlines(True), *["ERROR,T0000,Assert Failure\n"] * 2]
    lines += ["TOP,+PID,Time,%CPU\n", "TOP,0000952,T0001,0.13\n", "AAA,AIX,7.1\n"]
    shuffled.write("inbox/nmon/box.nmon", "".join(sorted(lines)))
    plain.cli("load"), shuffled.cli("load")
    assert shuffled.raw(READINGS) == plain.raw(READINGS)
    assert len(plain.raw(READINGS)) == 12 * (7 + 4)
    assert shuffled.raw("select layout, lines_rejected from raw.files") == [("nmon_aix", 0)]


def test_values_are_never_read_under_the_wrong_name_or_time(new_site):
    site = new_site()
    added = [
        "CPU_ALL,T0001,9,0,1,0,0,0,90,0,0,0,,4",
        "NET,T0099,1.0,1.0,1.0,1.0",
        "MEM,T0001,1.0",
        "ZZZZ,T0013,10:00:00,01-JAN-2099",
        "NET,T0013,1.0,1.0,1.0,1.0",
        "ZZZZ,T0014,12:10:00,01-MAY-2024",
        "NET,T0014,1.0,x,1.0,1.0",
        "NET,Network I/O box,eth9-read-KB/s,eth9-write-KB/s",
        "NET,T0014,7.0,-nan",
    ]
    site.write("inbox/nmon/box.nmon", nmon(TIMES) + "\n".join(added) + "\n")
    site.cli("load")
    assert site.raw("select line_number - 44, reason from raw.rejected_lines order by 1") == [
        (1, "it has more or fewer values than its header"),
        (2, "no ZZZZ line gives the time of its snapshot"),
        (3, "its section has no header"),
        (4, "the time is in the future"),
        (5, "the time is in the future"),
        (7, "one of its values is not a number"),
    ]
    assert site.raw("select name, value from raw.nmon_readings where tag > 12 order by 1") == [
        ("eth9-read-KB/s", 7),
        ("eth9-write-KB/s", None),
    ]


def test_other_files_and_joined_recordings_are_refused(new_site):
    site = new_site()
    site.write("inbox/nmon/joined.nmon", nmon(TIMES[:3]) + nmon(TIMES[3:]))
    site.write("inbox/nmon/table.csv", "time,cpu\n10:00,5\n")
    output = site.cli("load", exit_code=1)
    assert "joined.nmon: one snapshot tag has two times" in output
    assert "table.csv: it is not an nmon recording" in output
    assert site.raw("from raw.nmon_snapshots") == site.raw("from raw.nmon_recordings") == []


def test_a_refused_longer_copy_leaves_the_shorter_one(new_site):
    site = new_site()
    site.write("inbox/nmon/a.nmon", nmon(TIMES[:3]))
    site.write("inbox/nmon/joined.nmon", nmon(TIMES[:3]) + nmon(TIMES[3:]))
    for _ in range(2):
        assert "Refused inbox/nmon/joined.nmon" in site.cli("load", exit_code=1)
    assert site.raw("select count(*) from raw.nmon_snapshots") == [(3,)]
    assert site.raw("select status from raw.files order by path") == [("loaded",), ("refused",)]


def test_damaged_lines_reconcile(new_site):
    rng, site = random.Random(6), new_site()
    for number in range(30):
        lines = nmon(TIMES, host=f"box{number}").splitlines(True)
        text = b"".join(damaged(rng, x) if rng.random() < 0.1 else x.encode() for x in lines)
        site.write(f"inbox/nmon/{number}.nmon", text)
    site.cli("load")
    read, loaded, skipped, rejected = line_counts(site)
    assert read == 30 * 44 == loaded + skipped + rejected
    assert rejected == len(site.raw("from raw.rejected_lines")) > 30


def test_another_recording_with_the_same_host_and_start_is_refused(new_site):
    site, text = new_site(), nmon(TIMES[:5])
    site.write("inbox/nmon/first.nmon", text)
    site.cli("load")
    before = site.raw(READINGS)
    others = {f"{count}.nmon": nmon(TIMES[:count], busy=20.0) for count in (3, 5, 8)}
    others["late.nmon"] = nmon(TIMES).replace("NET,T0005,50", "NET,T0005,51")
    for name, other in others.items():
        site.write(f"inbox/nmon/{name}", other)
    site.write("inbox/nmon/sorted.nmon", "\r\n".join(sorted(text.splitlines())) + "\r\n")
    site.write("inbox/nmon/padded.nmon", nmon(TIMES[:2]) + "BBBP,002,ps,x\n" * 30_000)
    output = site.cli("load", exit_code=1)
    assert output.count("Refused") == output.count("has the host and start time") == len(others)
    assert site.raw(READINGS) == before

    site.cli("unload", site.folder / "inbox/nmon/first.nmon")
    site.cli("load", site.folder / "inbox/nmon/8.nmon")
    assert site.raw("select count(*) from raw.nmon_snapshots") == [(8,)]
    assert site.raw("select status from raw.files where path like '%/8.nmon'") == [("loaded",)]

"""Paths, headers and lines, checked through `copresence load` and the raw tables."""

import gzip
import random
import time

import pytest
from xopen import xopen

from copresence.feeds.phones.streams import built_in_streams
from sites import CHECKOUT

T = 1_700_000_000_000
ACCEL = f"timestamp,accuracy,x,y,z\n{T},unknown,0.1,0.2,0.3"
GPS = "timestamp, latitude, longitude, altitude, accuracy"
WIFI = "hashed MAC, frequency, RSSI\nm1,2412,-50\n"
TIMINGS = "timestamp,question id,question type,question text,question answer options,answer"
ANSWERS = "question id,question type,question text,question answer options,answer\nq,t,x,o,a"
IOS_LOG = "timestamp,launchId,memory,battery,event,msg,d1,d2,d3,d4"
CALLS = "hashed phone number,call type,date,duration in seconds"
IDENTIFIERS = (
    "patient_id,MAC,phone_number,device_id,device_os,os_version,product,brand,hardware_id,"
    "manufacturer,model,beiwe_version"
)
STUDY = "a" * 24


def load(site, files, exit_code=0):
    for name, content in files.items():
        site.write(f"inbox/phones/{name}", content)
    return site.cli("load", exit_code=exit_code)


def rejects(site):
    return site.raw("""
        select regexp_extract(path, '^inbox/phones/(.*)', 1), line_number, reason
        from raw.rejected_lines join raw.files using (file_id) order by all
    """)


def test_every_naming_style_gives_participant_stream_survey_and_time(new_site):
    site, second = new_site(), "2023-11-14 22_13_20"
    cases = {
        f"p1_accel_{T}.csv": (ACCEL, "p1 accelerometer"),
        f"x/y/p_2_accel_{T}.csv.gz": (gzip.compress(ACCEL.encode()), "p_2 accelerometer"),
        f"{STUDY}/007/accel/{T}.csv-duplicate-a1b2c3d4e5": (ACCEL, "007 accelerometer"),
        "NA/accelerometer/any name (1).csv": (ACCEL, "NA accelerometer"),
        "NB/accel/old_gps_copy.csv": (ACCEL, "NB accelerometer"),
        "NC_accel_copy.csv": (ACCEL, "NC accelerometer"),
        f"ND/identifiers/identifiers_{T // 1000}.csv": (IDENTIFIERS, f"ND identifiers {T}"),
        f"gps/gps/{T}.csv": (GPS, "gps gps"),
        f"p3_ios_log_{T}.csv": (IOS_LOG, "p3 ios_log"),
        f"{STUDY}/p4/ios/log/{T}.csv": (IOS_LOG, "p4 ios_log"),
        f"p5_surveyTimings_S1_{T}.csv": (TIMINGS, "p5 survey_timings S1"),
        f"p6/surveyTimings/S2/{T}.csv": (TIMINGS, "p6 survey_timings S2"),
        f"p7_surveyAnswers_S3_{T + 5}.csv": (ANSWERS, f"p7 survey_answers S3 {T + 5}"),
        f"p8/survey_answers/S4/{second}+00_00_2.csv": (ANSWERS, f"p8 survey_answers S4 {T}"),
        f"p9/survey_answers/S4/{second}.csv": (ANSWERS, f"p9 survey_answers S4 {T}"),
        f"{STUDY}/q1/identifiers_{T // 1000}.csv": (IDENTIFIERS, f"q1 identifiers {T}"),
        f"q2_identifiers_{T // 1000}.csv": (IDENTIFIERS, f"q2 identifiers {T}"),
        f"q3/wifiLog/{T + 1}.csv-duplicate-1234567890": (WIFI, f"q3 wifi {T + 1}"),
        f"q4/voiceRecording/{T // 1000}.mp4": (b"\0", f"q4 audio_recordings unknown_survey_id {T}"),
        f"q5_voiceRecording_S5_{T + 2}.wav": (b"\0", f"q5 audio_recordings S5 {T + 2}"),
        f"q6/ambientAudio/{T // 1000}.mp4": (b"\0", f"q6 ambient_audio {T}"),
    }
    packed = site.write(f"inbox/phones/q7/wifiLog/{T}.csv-duplicate-abcdefghij.zst", b"")
    with xopen(packed, "wt", threads=0) as file:
        file.write(WIFI)
    load(site, {name: content for name, (content, _) in cases.items()})

    uploads = site.raw("""
        select concat_ws(' ', participant_id, stream, survey_id, epoch_ms(named_at))
        from raw.phone_uploads
    """)
    assert {each for (each,) in uploads} == {said for _, said in cases.values()} | {f"q7 wifi {T}"}


def test_files_that_cannot_be_placed_are_refused_by_name_and_the_others_load(new_site):
    site = new_site()
    cases = {
        f"p/heartRate/{T}.csv": (ACCEL, "heartRate is not a known stream"),
        f"p_heartRate_{T}.csv": (ACCEL, "heartRate is not a known stream"),
        f"accel/{T}.csv": (ACCEL, "names no participant"),
        f"{STUDY}/accel/{T}.csv": (ACCEL, "names no participant"),
        f"accel_{T}.csv": (ACCEL, "names no participant"),
        f"identifiers_{T // 1000}.csv": (IDENTIFIERS, "names no participant"),
        "p/wifiLog/copy.csv": (WIFI, "its name has no time"),
        "p/survey_answers/S/2023-11-14 22_13_20+02_00.csv": (ANSWERS, "its name has no time"),
        "p/gps/1.csv": (ACCEL, "its header lacks latitude, longitude, altitude"),
        "p/accel/2.csv": (ACCEL.replace(",", ";"), "not a comma-separated accelerometer header"),
        "p/accel/3.csv": (ACCEL.partition("\n")[2], "not a comma-separated accelerometer header"),
        "p/accel/4.csv": ("timestamp,accuracy,x,y,z,x", "named twice"),
        "p/accel/5.csv.lock": (b"\x93\xfe", "mano has encrypted it"),
        f"p/surveyTimings/a,b/{T}.csv": (TIMINGS, "has a comma"),
        "p/ambientAudio/5.mp4": (b"\0", "implausible"),
        f"p/ambientAudio/{T}.csv": (b"\0", "end in .mp4 or .wav"),
    }
    others = {f"good/accel/{T}.csv": ACCEL, "registry": "{}", "p/.registry": "{}", "p/rList-1": ""}
    output = load(site, {name: case[0] for name, case in cases.items()} | others, exit_code=1)

    refusals = dict(site.raw("select path, refusal from raw.files where status = 'refused'"))
    assert len(refusals) == len(cases)
    for name, (_, cause) in cases.items():
        assert cause in refusals[f"inbox/phones/{name}"], name
        assert f"Refused inbox/phones/{name}" in output
    assert site.raw("select participant_id from raw.phone_uploads") == [("good",)]


def test_header_only_and_empty_files_are_fine(new_site):
    site = new_site()
    header = "timestamp,accuracy,x,y,z"
    contents = [header, f"{header}\r\n", "", "\n\n", f"\n{header}\n"]
    files = {f"p/accel/{number}.csv": text for number, text in enumerate(contents)}
    load(site, files | {f"p/logFile/{T}.csv": "", f"p/wifiLog/{T}.csv": ""})
    assert site.raw("""
        select count(*), sum(lines_loaded + lines_rejected), sum(lines_read - lines_skipped)
        from raw.files where status = 'loaded'
    """) == [(7, 0, 0)]
    assert site.raw("select count(*) from raw.phone_app_log") == [(0,)]


def test_cut_off_rows_and_implausible_times_are_rejected_lines(new_site):
    site = new_site()
    in_two_days = int(time.time() + 2 * 86400) * 1000
    not_a_time = "the time is not 13 digits of epoch milliseconds"
    not_a_number = "a value is cut off or is not a number"
    bad = {
        f"{T},unknown,0.1": "the line does not have 5 fields",
        f"{T},unknown,1,2,3,4": "the line does not have 5 fields",
        f"{T},unknown,0.1,0.2,": not_a_number,
        f"{T},unknown,0.1,0.2,-": not_a_number,
        f"{T},unknown,0.1,0.2,1.0E": not_a_number,
        f"{T},unknown,one,2,3": not_a_number,
        f"{T // 1000},unknown,1,2,3": not_a_time,
        f"{T}x,unknown,1,2,3": not_a_time,
        "1.7E+12,unknown,1,2,3": not_a_time,
        ",unknown,1,2,3": not_a_time,
        "1406851199999,unknown,1,2,3": "the time is before 2014-08-01",
        f"{in_two_days},unknown,1,2,3": "the time is more than a day in the future",
    }
    good = [f"{1406851200000 + n},3,-1.0E-5,NaN,9" for n in range(len(bad))]
    header = "timestamp,accuracy,x,y,z"
    load(site, {"p/accel/1.csv": "\n".join([header, *bad, *good, header])})

    assert rejects(site) == [("p/accel/1.csv", n, why) for n, why in enumerate(bad.values(), 2)]
    assert site.raw("select lines_loaded, lines_skipped from raw.files") == [(len(good), 2)]


def test_only_the_short_rows_that_the_apps_write_are_accepted(new_site):
    site = new_site()
    texts = "timestamp,hashed phone number,sent vs received,message length,time sent"
    files = {
        "p/surveyTimings/S/1.csv": f"{TIMINGS}\n{T},User hit submit\n{T},q1,slider\n{T},q1",
        "q/textsLog/1.csv": f"{texts}\n{T},h,sent SMS,42\n{T},,sent MMS,MMS\n{T},h,sent S",
    }
    load(site, files)
    assert [(path[0], line) for path, line, _ in rejects(site)] == [("p", 3), ("p", 4), ("q", 4)]


def test_a_repeated_header_is_no_row_where_the_name_gives_the_time(new_site):
    site = new_site()
    load(site, {f"p/surveyAnswers/S/{T}.csv": f"{ANSWERS}\n,,,,\n{ANSWERS}"})
    assert site.raw("select text from raw.phone_survey_answers") == [("q,t,x,o,a",)] * 2


def test_a_log_line_follows_the_last_good_time(new_site):
    site = new_site()
    log = f"\xff\nfirst\n{T + 1} a\n5 tries left\nsecond\n{T + 2}".encode("latin-1")
    load(site, {f"p/logFile/{T}.csv": log, "q/logFile/12.csv": f"H\nlost\n{T} kept"})

    assert site.raw("""
        select participant_id, epoch_ms(logged_at), text, following_lines
        from raw.phone_app_log order by all
    """) == [
        ("p", T, None, ["first"]),
        ("p", T + 1, f"{T + 1} a", ["second"]),
        ("q", T, f"{T} kept", None),
    ]
    assert [(path[0], line) for path, line, _ in rejects(site)] == [("p", 4), ("p", 6), ("q", 2)]


def test_a_name_counts_only_where_it_carries_data(new_site):
    files = {
        f"p/accel/{T}.csv": ACCEL,
        f"p/accel/{T + 1}.csv": ACCEL,
        f"elsewhere/p_accel_{T}.csv": ACCEL,
        f"q/accel/{T}.csv": ACCEL,
        f"p/gyro/{T}.csv": ACCEL,
        f"p/wifiLog/{T}.csv": WIFI,
        f"p/wifiLog/{T}.csv-duplicate-abcdefghij": WIFI,
        f"p/wifiLog/{T + 1}.csv": WIFI,
    }
    output = load(new_site(), files)
    assert "loaded 5 lines from 5 files" in output
    assert "Passed over 3 files" in output


def test_a_file_larger_than_one_scan_is_recorded_once(new_site, monkeypatch):
    monkeypatch.setattr("copresence.ingest.feed.Feed.batch_bytes", 1 << 20)
    site = new_site()
    rows = [f"{T + n},unknown,0.123456789,0.123456789,0.123456789" for n in range(60_000)]
    load(site, {"p/accel/1.csv": "\n".join(["timestamp,accuracy,x,y,z", *rows, "cut"])})
    assert site.raw("""
        select count(*), (select sum(row_count) from raw.file_spans)
        from raw.phone_lines join raw.phone_uploads using (file_id)
    """) == [(60_000, 60_000)]
    assert [line for _, line, _ in rejects(site)] == [60_002]


@pytest.mark.parametrize(
    ("declared", "cause"),
    [
        (["steps"], "must map"),
        ({"../up": {"headers": ["n"]}}, "letters, digits and underscores"),
        ({"gps": {"headers": ["n"]}}, "already a stream gps"),
        ({"steps": {"headers": "n"}}, "must be a list"),
        ({"steps": {}}, "headers must give"),
        ({"steps": {"headers": ["n"], "numbers": ["m"]}}, "m is in none"),
        ({"steps": {"headers": ["n"], "table": "files"}}, "may only have"),
    ],
)
def test_a_badly_described_stream_is_explained(new_site, declared, cause):
    site = new_site(phone_streams=declared)
    assert cause in load(site, {"p/accel/1.csv": ACCEL}, exit_code=2)


def test_each_built_in_stream_has_a_mart():
    marts = {path.stem for path in (CHECKOUT / "models/marts/phones").rglob("*.sql")}
    assert {f"fct_{stream.name}" for stream in built_in_streams()} <= marts


def test_damaged_lines_never_crash_and_are_all_accounted_for(new_site):
    site, rng = new_site(), random.Random(6)
    samples = {
        "accel": ("timestamp,accuracy,x,y,z", f"{T},unknown,0.1,-2e-3,3"),
        "gyro": ("timestamp,UTC time,x,y,z", f"{T},2023-11-14T22:13:20.000,1,2,3"),
        "callLog": (CALLS, f"h,Missed Call,{T},0"),
        "wifiLog": ("hashed MAC, frequency, RSSI", "m,2412,-50"),
        "logFile": ("HEADER", f"{T} started, at last"),
        "identifiers": (IDENTIFIERS, "a,b,c,d,e,f,g,h,i,j,k,l"),
        "surveyTimings": (TIMINGS, f"{T},q,t,x,o,a"),
        "surveyAnswers": tuple(ANSWERS.split("\n")),
    }
    junk = [b",", b'"', b"'", b"\0", b"\xff", b"\r", b"-", b" ", b"9" * 30, "٣é".encode(), b""]

    def damaged(line):
        start = rng.randrange(len(line))
        return line[:start] + rng.choice(junk) + line[start + rng.choice([0, 1, 5, 99]) :]

    files = {}
    for folder, (header, row) in samples.items():
        lines = [header.encode(), *(damaged(row.encode()) for _ in range(300))]
        files[f"p/{folder}/{T}.csv"] = b"\n".join([*lines, *[row.encode()] * 300])
    load(site, files)

    assert site.raw("""
        select distinct status, lines_read, lines_loaded + lines_skipped + lines_rejected,
            lines_loaded >= 300, lines_rejected > 0
        from raw.files
    """) == [("loaded", 601, 601, True, True)]
    stored = " + ".join(
        f"(select count(*) from raw.phone_{table})"
        for table in ("lines", "calls", "wifi", "identifiers", "survey_timings", "survey_answers")
    )
    logged = "(select count(text) + sum(len(following_lines)) from raw.phone_app_log)"
    assert site.raw(f"select {stored} + {logged}, (select count(*) from raw.rejected_lines)") == (
        site.raw("select sum(lines_loaded), sum(lines_rejected) from raw.files")
    )


def test_declaring_a_stream_ends_its_refusal_and_undoing_that_withdraws_it(new_site):
    site, declared = new_site(), new_site(phone_streams={"steps": {"headers": ["count"]}})
    plain = (site.folder / "dbt_project.yml").read_text()
    state = "select status, (select count(*) from raw.phone_lines) from raw.files"
    load(site, {"p/steps/1.csv": f"timestamp,count\n{T},12\n"}, exit_code=1)
    site.write("dbt_project.yml", (declared.folder / "dbt_project.yml").read_text())
    for _ in range(2):
        site.cli("load")
        assert site.raw(state) == [("loaded", 1)]
    site.write("dbt_project.yml", plain)
    site.cli("load", exit_code=1)
    assert site.raw(state) == [("refused", 0)]

"""One small study with every stream, loaded in steps and exported after each."""

import shutil
from types import SimpleNamespace

import duckdb
import pytest

from sites import SiteUnderTest

pytestmark = pytest.mark.xdist_group("phone_study")

# A half-hour zone, whose midnight falls inside the UTC hour 18.
SETTINGS = {
    "site_timezone": "Asia/Kolkata",
    "phone_streams": {"steps": {"folder": "stepCount", "headers": ["count"], "numbers": ["count"]}},
}
T, U = 1_700_000_000_000, "2023-11-14T22:13:20.000"
MINUTE, HOUR, DAY = 60_000, 3_600_000, 86_400_000
EARLIER_MIDNIGHT = 1_699_727_400_000  # 2023-11-11 18:30 UTC
H22, H23 = "2023-11-14 22_00_00+00_00.csv", "2023-11-14 23_00_00+00_00.csv"
SECOND = "2023-11-14 22_13_20+00_00"

TIMES = "timestamp,UTC time"
XYZ = "timestamp,accuracy,x,y,z"
QUESTION = "question type,question text,question answer options,answer"
ANSWERS = f"question id,{QUESTION}"
TIMINGS = f"{TIMES},question id,survey id,{QUESTION}"
GPS = f"{TIMES},latitude,longitude,altitude,accuracy"
IDENTIFIERS = (
    "patient_id,MAC,phone_number,device_id,device_os,os_version,product,brand,hardware_id,"
    "manufacturer,model,beiwe_version"
)
IPHONE = "b,own,c,d,iOS,f,g,h,i,Apple,iPhone14,5,2.4"
MOTION = (
    "roll,pitch,yaw,rotation_rate_x,rotation_rate_y,rotation_rate_z,gravity_x,gravity_y,gravity_z,"
    "user_accel_x,user_accel_y,user_accel_z,magnetic_field_calibration_accuracy,magnetic_field_x,"
    "magnetic_field_y,magnetic_field_z"
)
IOS_LOG = "launchId,memory,battery,event,msg,d1,d2,d3,d4"
TEXTS = "hashed phone number,sent vs received,message length,time sent"
WIFI = "hashed MAC, frequency, RSSI\nhall,2412,-50\nlast,5180,-70\n"
BLUETOOTH = "timestamp, hashed MAC, RSSI"
UNSORTED = f"{XYZ}\n{T + HOUR},3,9,9,9\n{T},3,1.00,2,3\n{T},3,1.0,2,3\n{T},3,1.0,2,3"

# Streams that need no fix: folder, name, header and one row, both without the time.
PLAIN = [
    ("magnetometer", "magnetometer", "x,y,z", "1.50,-0,1e-05"),
    ("devicemotion", "devicemotion", MOTION, "1,2,3,4,5,6,7,8,9,10,11,12,high,14,15,16"),
    ("proximity", "proximity", "event", "NearUser"),
    ("reachability", "reachability", "event", "wifi"),
    ("powerState", "power_state", "event,level", "Locked,0.7"),
    ("ios/log", "ios_log", IOS_LOG, 'L,80,0.5,e,say "a, b",1,,,4'),
    ("textsLog", "texts", TEXTS, ",sent MMS,MMS"),
    ("stepCount", "steps", "count", "012"),
]
FIRST = {
    **{f"b/{folder}/1.csv": f"timestamp,{header}\n{T},{row}" for folder, _, header, row in PLAIN},
    "a/accel/1.csv": UNSORTED,
    "b/accel/1.csv": UNSORTED,
    "a/gyro/1.csv": f"{XYZ}\n{T},3,1,2,3",
    "a/gyro/2.csv": f"timestamp,x,y,z\n{T + 1},4,5,6",
    # The server's faults: the other system's header, a wrong readable time and a repeated one.
    f"b/gyro/{H22}": f"{TIMES},accuracy,x,y,z\n{T},{U},4,5,6\n{T},{U},{U},4,5,6",
    f"a/gps/{H22}": f"{GPS}\n{T},1970-01-20T16:13:20.000,1,2,3,4\n{T},{U},{U},1,2,3,4",
    "a/callLog/1.csv": "hashed phone number,call type,date,duration in seconds\n"
    f"h,Missed Call,{T},0",
    f"a/wifiLog/{T}.csv": WIFI,
    f"a/wifiLog/{T + MINUTE}.csv": WIFI,
    f"b/wifiLog/{T + MINUTE}.csv": WIFI,
    f"a/logFile/{T}.csv": f"HEADER\n{T + HOUR} up\nno stamp\naccelSensorManager\n{T + 5},a, b",
    f"b/identifiers_{T // 1000}.csv": f"{IDENTIFIERS}\n{IPHONE}",
    "a/surveyTimings/S/1.csv": f"timestamp,{ANSWERS}\n"
    f"{T},q1,slider,Mood?,0-10,7\n{T + 1},User hit submit",
    f"b/survey_timings/{H22}": f"{TIMINGS}\n{T},{U},q,../../../up,t,x,o,a\n{T},{U},q,S,t,x,o,a",
    f"a/surveyAnswers/S/{T + 7}.csv": f"{ANSWERS}\nq2,t,x,o,1\nq1,t,x,o,=2",
    f"a/surveyAnswers/S/{T + 8}.csv": f"{ANSWERS}\nq2,t,x,o,3",
    f"a/voiceRecording/S/{T + 9}.mp4": b"\0sound\xff",
    f"a/ambientAudio/{T // 1000}.mp4": b"\0noise\xff",
    "a/bluetoothLog/1.csv": f"{BLUETOOTH}\n{T},own,-50\n{T + 4 * MINUTE},own,-50\n{T},other,-40",
    "salty/bluetoothLog/1.csv": f"{BLUETOOTH}\n{T},{'s' * 86}==,-50",
    "quiet/accel/1.csv": f"{XYZ}\n{EARLIER_MIDNIGHT - 1},3,1,2,3\n{EARLIER_MIDNIGHT},3,1,2,3",
}
# What was loaded before, under other names and as downloads.
AGAIN = {
    "again/a_accel_2.csv": UNSORTED,
    "a/gyro/1.csv-duplicate-abcdefghij": FIRST["a/gyro/1.csv"].replace("\n", "\r\n"),
    f"a/calls/{H22}": f"{TIMES},hashed phone number,call type,duration in seconds\n"
    f"{T},{U},h,Missed Call,0",
    f"a/survey_answers/S/{SECOND}.csv": FIRST[f"a/surveyAnswers/S/{T + 7}.csv"],
    f"a/survey_timings/S/{H22}": f"{TIMINGS},event\n{T + 1},{U},User hit submit,S",
    f"a/audio_recordings/S/{SECOND}.mp4": FIRST[f"a/voiceRecording/S/{T + 9}.mp4"],
}
LATE = {
    "a/accel/1.csv-duplicate-0123456789": f"{XYZ}\n"
    f"{T + 30 * MINUTE},3,7,7,7\n{T},3,1.0,2,3\n{T},3,1",
}


def tree(folder):
    files = (path for path in folder.rglob("[!.]*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def put(site, files):
    for name, content in files.items():
        site.write(f"inbox/phones/{name}", content)


@pytest.fixture(scope="module")
def study(new_site, tmp_path_factory):
    site, out = new_site(built=True, **SETTINGS), tmp_path_factory.mktemp("export") / "out"
    steps = []
    for files in (FIRST, AGAIN, LATE):
        put(site, files)
        site.cli("run")
        step = SimpleNamespace(said=site.cli("export", "phones", "--out", out), files=tree(out))
        step.dates = {name: (out / name).stat().st_mtime_ns for name in step.files}
        step.marts = site.marts()
        step.built = set(site.query("from state.periods", file="warehouse.duckdb"))
        steps.append(step)
    return SimpleNamespace(site=site, out=out, first=steps[0], again=steps[1], late=steps[2])


def test_the_export_is_the_tree_that_the_api_gives(study):
    now, next_ms = f"{T},{U}", f"{T + 1},2023-11-14T22:13:20.001"
    next_minute = f"{T + MINUTE},2023-11-14T22:14:20.000"
    next_hour = f"{T + HOUR},2023-11-14T23:13:20.000"
    xyz = f"{TIMES},accuracy,x,y,z"
    expected = {
        **{f"b/{name}/{H22}": f"{TIMES},{header}\n{now},{row}" for _, name, header, row in PLAIN},
        f"a/accelerometer/{H22}": f"{xyz}\n{now},3,1.0,2,3\n{now},3,1.00,2,3",
        f"b/accelerometer/{H23}": f"{xyz}\n{next_hour},3,9,9,9",
        f"a/gyro/{H22}": f"{xyz}\n{now},3,1,2,3\n{next_ms},,4,5,6",
        f"b/gyro/{H22}": f"{TIMES},x,y,z\n{now},4,5,6",
        f"a/gps/{H22}": f"{GPS}\n{now},1,2,3,4",
        f"a/calls/{H22}": AGAIN[f"a/calls/{H22}"],
        f"a/wifi/{H22}": f"{TIMES},hashed MAC,frequency,RSSI\n"
        f"{now},hall,2412,-50\n{now},last,5180,-70\n"
        f"{next_minute},hall,2412,-50\n{next_minute},last,5180,-70",
        f"a/app_log/{H22}": f"{TIMES},event\n"
        f"{now},New app log file created\n{T + 5},2023-11-14T22:13:20.005,a, b",
        f"a/app_log/{H23}": f"{TIMES},event\n{next_hour},no stamp\n{next_hour},up",
        f"b/identifiers/{H22}": f"{TIMES},{IDENTIFIERS}\n{now},{IPHONE}",
        f"a/survey_timings/S/{H22}": f"{TIMINGS}\n"
        f"{now},q1,S,slider,Mood?,0-10,7\n{next_ms},User hit submit,S",
        f"b/survey_timings/S/{H22}": f"{TIMINGS}\n{now},q,S,t,x,o,a",
        f"a/survey_answers/S/{SECOND}.csv": FIRST[f"a/surveyAnswers/S/{T + 7}.csv"],
        f"a/survey_answers/S/{SECOND}_2.csv": FIRST[f"a/surveyAnswers/S/{T + 8}.csv"],
    }
    files = study.first.files
    assert {name: files[name].decode() for name in expected} == expected
    assert files[f"a/audio_recordings/S/{SECOND}.mp4"] == b"\0sound\xff"
    assert files[f"a/ambient_audio/{SECOND}.mp4"] == b"\0noise\xff"


@pytest.mark.parametrize(
    ("stream", "columns", "rows"),
    [
        ("magnetometer", "x, y, z", [(1.5, 0, 1e-5)]),
        ("devicemotion", "roll, user_accel_z, magnetic_field_z", [(1, 12, 16)]),
        ("power_state", "event, level", [("Locked", 0.7)]),
        ("ios_log", "battery, message, d1, d2, d4", [(0.5, 'say "a, b"', "1", None, "4")]),
        ("texts", "sent_vs_received, message_length", [("sent MMS", None)]),
        ("gyro", "accuracy, x", [("3", 1), (None, 4), (None, 4)]),
        ("gps", "latitude, accuracy", [(1, 4)]),
        ("calls", "timestamp, call_type, duration_seconds", [(T, "Missed Call", 0)]),
        ("wifi", "distinct frequency_mhz, rssi_dbm", [(2412, -50), (5180, -70)]),
        ("identifiers", "model, beiwe_version", [("iPhone14,5", "2.4")]),
        ("survey_answers", "timestamp, answer", [(T + 7, "1"), (T + 7, "=2"), (T + 8, "3")]),
        ("audio_recordings", "timestamp, size_bytes", [(T + 9, 7)]),
        ("declared_streams", "stream, uploaded_text", [("steps", "012")]),
    ],
)
def test_the_marts_are_typed(study, stream, columns, rows):
    assert study.site.query(f"select {columns} from phones.fct_{stream} order by all") == rows


def test_answers_and_audio_are_not_binned(study):
    binned = {stream for (stream,) in study.site.query("select stream from phones.fct_phone_hours")}
    exported = {name.split("/")[1] for name in study.late.files}
    assert exported - binned == {"survey_answers", "audio_recordings", "ambient_audio"}


def test_loading_rows_again_changes_no_exported_file(study):
    assert study.again.files == study.first.files
    assert study.again.dates == study.first.dates
    assert study.again.said.startswith("Wrote 0 files")


def test_a_late_row_joins_its_hour_and_only_that_file_is_rewritten(study):
    name = f"a/accelerometer/{H22}"
    late_row = f"\n{T + 30 * MINUTE},2023-11-14T22:43:20.000,3,7,7,7".encode()
    assert study.late.files == study.again.files | {name: study.again.files[name] + late_row}
    assert [each for each, _ in study.late.dates.items() - study.again.dates.items()] == [name]
    late, before = (
        {(*row[:3], row[-1]) for row in step.marts["phones.fct_phone_hours"]}
        for step in (study.late, study.again)
    )
    assert [(*row[:2], row[2].hour) for row in late - before] == [("a", "accelerometer", 22)]


def test_a_late_upload_recomputes_only_its_own_streams_hour(study):
    rebuilt = {(row[0], f"{row[1]:%d %H}") for row in study.late.built - study.again.built}
    streams = {f"fct_{name.split('/')[1]}" for name in study.late.files} | {"fct_declared_streams"}
    assert {each for each in rebuilt if each[0] in streams} == {("fct_accelerometer", "14 22")}
    assert {hour for model, hour in rebuilt if model == "fct_phone_hours"} == {"14 22"}
    assert "fct_meetings" not in {model for model, _ in rebuilt}


def test_a_days_total_covers_all_its_hours_and_does_not_fall(study):
    before, after = (
        next(row[4] for row in step.marts["phones.fct_phone_days"] if row[0] == "a")
        for step in (study.again, study.late)
    )
    in_files = sum(
        content.count(b"\n")
        for name, content in study.late.files.items()
        if name.startswith("a/") and content.startswith(b"timestamp")
    )
    assert (before, after) == (in_files - 1, in_files)


def test_lines_read_are_headers_or_kept_or_duplicates_or_rejected(study):
    headers, kept, duplicates, rejected = 2, 4, 2, 1
    assert study.site.query("""
        select sum(lines_read), sum(lines_skipped), sum(lines_loaded), sum(lines_rejected),
            (select count(*) from phones.fct_accelerometer where participant_id = 'a')
        from audit.fct_files where regexp_matches(path, '/a[/_]accel')
    """) == [(headers + kept + duplicates + rejected, headers, kept + duplicates, rejected, kept)]


def test_days_follow_local_midnight_within_a_utc_hour(study):
    assert study.site.query("""
        select local_date::varchar, hours_with_data, row_count from phones.fct_phone_days
        where participant_id = 'quiet' order by all
    """) == [("2023-11-11", 1, 1), ("2023-11-12", 1, 1)]


def test_status_names_the_quiet_phone_and_the_salted_hashes(study):
    status = study.site.cli("status")
    assert "Quiet: quiet, since 2023-11-11 18:30 UTC" in status
    assert status.count("Quiet:") == 1
    assert "salted on 1 of 2 phones" in status


def test_scans_give_a_located_meeting_where_identifiers_name_the_other_phone(study):
    assert study.site.query("""
        select imei_1, imei_2, duration_minutes, location_strategy, access_point_id
        from proximity.fct_meetings
    """) == [("a", "b", 4, "shared", "hall")]
    nodes = study.site.query("select node_id from proximity.fct_nodes order by all")
    assert nodes == [("a",), ("b",)]


def test_loading_in_steps_equals_loading_at_once(study, new_site, tmp_path):
    site = new_site(built=True, **SETTINGS)
    put(site, FIRST | AGAIN | LATE)
    site.cli("run")
    site.cli("export", "phones", "--out", tmp_path / "out")
    assert site.marts() == study.late.marts
    assert tree(tmp_path / "out") == study.late.files


def test_withdrawn_rows_leave_the_marts_and_the_export(study, tmp_path):
    site = SiteUnderTest(shutil.copytree(study.site.folder, tmp_path / "site", symlinks=True))
    out = shutil.copytree(study.out, tmp_path / "out")
    (out / "a/notes.txt").write_text("mine")
    for name in (*LATE, "quiet/accel/1.csv", "a/bluetoothLog/1.csv"):
        site.cli("unload", site.folder / "inbox/phones" / name)
    site.cli("run")

    assert "0 removed" in site.cli("export", "phones", "--out", out, "--stream", "gps")
    assert "2 removed" in site.cli("export", "phones", "--out", out)
    kept = {
        name: content
        for name, content in study.again.files.items()
        if not name.startswith(("quiet/", "a/bluetooth/"))
    }
    assert tree(out) == kept | {"a/notes.txt": b"mine"}
    assert not (out / "quiet").exists()
    assert site.value("select count(*) from proximity.fct_meetings") == 0

    (site.folder / f"inbox/phones/a/ambientAudio/{T // 1000}.mp4").write_bytes(b"other")
    said = site.cli("export", "phones", "--out", tmp_path / "new", exit_code=1)
    assert "Left out 1 recording" in said
    assert tree(tmp_path / "new").keys() == kept.keys() - {f"a/ambient_audio/{SECOND}.mp4"}


def test_a_broken_guarantee_stops_the_publication(study, tmp_path):
    site = SiteUnderTest(shutil.copytree(study.site.folder, tmp_path / "site", symlinks=True))
    with duckdb.connect(site.folder / "warehouse.duckdb") as warehouse:
        warehouse.execute("""
            insert into phones.fct_gps from phones.fct_gps;
            update phones.fct_calls set timestamp = timestamp + 1
        """)
    said = site.cli("publish", exit_code=3)
    assert "fct_gps_key failed on 1 row" in said
    assert "phone_rows_keep_their_guarantees failed on 2 row" in said


@pytest.mark.parametrize(
    ("bounds", "names"),
    [
        (["--from", "2023-11-14T22:00:01"], [H23]),
        (["--from", "2023-11-14T22:00:00", "--to", "2023-11-14T23:00:00"], [H22, H23]),
        (["--to", "2023-11-15T04:29:00+05:30"], [H22]),
        (["--from", "2023-11-14", "--to", "2023-11-14"], [H22, H23]),
    ],
)
def test_bounds_are_inclusive_and_apply_to_a_files_start(study, tmp_path, bounds, names):
    selection = ["--participant", "a", "--stream", "accelerometer", *bounds]
    study.site.cli("export", "phones", "--out", tmp_path, *selection)
    assert sorted(tree(tmp_path)) == [f"a/accelerometer/{name}" for name in names]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--stream", "accel"], "There is no stream accel"),
        (["--participant", "nobody"], "There is no participant nobody"),
        (["--from", "yesterday"], "not a time"),
        (["--from", "2024-01-02", "--to", "2024-01-01"], "is after"),
    ],
)
def test_a_wrong_selection_is_explained(study, tmp_path, options, cause):
    out = tmp_path / "out"
    assert cause in study.site.cli("export", "phones", "--out", out, *options, exit_code=2)
    assert not out.exists()


def test_a_damaged_export_is_repaired(study, tmp_path):
    out = shutil.copytree(study.out, tmp_path / "out")
    (out / f"a/gps/{H22}").unlink()
    (out / f"a/calls/{H22}").write_text("edited")
    assert study.site.cli("export", "phones", "--out", out).startswith("Wrote 2 files")
    (out / ".copresence-registry.json").write_text("[")
    assert study.site.cli("export", "phones", "--out", out).startswith("Wrote 0 files")
    assert tree(out) == study.late.files


def test_another_sites_export_is_left_alone(study, demo, tmp_path):
    out = shutil.copytree(study.out, tmp_path / "out")
    assert "an export of the site test" in demo.cli("export", "phones", "--out", out, exit_code=2)
    assert tree(out) == study.late.files


def test_nothing_is_written_outside_the_folder(study, tmp_path):
    assert f"b/survey_timings/%2E%2E%2F%2E%2E%2F%2E%2E%2Fup/{H22}" in study.late.files
    assert list(study.out.parent.iterdir()) == [study.out]

    out, elsewhere = tmp_path / "out", tmp_path / "elsewhere"
    out.mkdir()
    elsewhere.mkdir()
    (out / "a").symlink_to(elsewhere)
    assert "leads outside" in study.site.cli("export", "phones", "--out", out, exit_code=2)
    assert not list(elsewhere.iterdir())
    inbox = study.site.folder / "inbox/phones/out"
    assert "in the inbox" in study.site.cli("export", "phones", "--out", inbox, exit_code=2)


@pytest.mark.parametrize("link", ["", "phones", "phones/deep/a", "phones/file.csv", None])
def test_input_is_never_written_over(study, tmp_path, link):
    site, out = study.site.copy(tmp_path / "site"), tmp_path / "download"
    download = out / f"a/gps/{H22}"
    download.parent.mkdir(parents=True)
    download.write_text(FIRST[f"a/gps/{H22}"])
    if link is None:
        site.cli("load", "--feed", "phones", out)
    else:
        shutil.rmtree(site.folder / "inbox")
        path = site.folder / "inbox" / link
        path.parent.mkdir(parents=True, exist_ok=True)
        path.symlink_to({"a": out / "a", "file.csv": download}.get(path.name, out))
    said = site.cli("export", "phones", "--out", out, "--stream", "gps", exit_code=2)
    assert "Name another folder" in said
    assert download.read_text() == FIRST[f"a/gps/{H22}"]


def test_a_recording_is_found_under_any_of_its_names(study, tmp_path):
    site = study.site.copy(tmp_path / "site")
    (site.folder / "inbox/phones/moved").mkdir()
    (site.folder / "inbox/phones/a").rename(site.folder / "inbox/phones/moved/a")
    site.cli("load")
    site.cli("export", "phones", "--out", tmp_path / "out")
    assert tree(tmp_path / "out") == study.late.files

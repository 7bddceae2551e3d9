"""The Onnela Lab's sample files, and the simulated study."""

import shutil
from datetime import UTC, datetime

from copresence.simulate import Campus, phones
from copresence.simulate.stays import Stays
from sites import REAL_DATA, needs_real_data

DEMO_CAMPUS = Campus(people=120, days=12)


@needs_real_data
def test_real_files_load_and_their_export_gives_their_rows_back(new_site, tmp_path):
    site, samples = new_site(built=True), REAL_DATA / "beiwe"
    downloads = {}
    for folder in (samples / "sample_dir", samples / "dir_with_seps_in_qs"):
        shutil.copytree(folder, site.folder / "inbox/phones" / folder.name)
        downloads |= {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.csv")}
    upload = (samples / "powerState_raw.csv").read_text()
    site.write("inbox/phones/p/powerState/powerState_raw.csv", upload)
    site.cli("run")
    site.cli("export", "phones", "--out", tmp_path)

    assert site.query("select count(*), sum(lines_rejected) from audit.fct_files") == [(33, 0)]
    for name, content in downloads.items():
        exported, original = (tmp_path / name).read_bytes().split(b"\n"), content.splitlines()
        if "survey_timings" in name.parts:  # The server leaves equal times in order of arrival.
            original[1:] = sorted(original[1:])
        assert exported == original, name

    expected = []
    for line in sorted(set(upload.splitlines()[1:])):
        time, rest = line.split(",", 1)
        second = datetime.fromtimestamp(int(time) // 1000, UTC)
        expected.append(f"{time},{second:%Y-%m-%dT%H:%M:%S}.{time[-3:]},{rest}")
    hours = sorted((tmp_path / "p/power_state").iterdir())
    assert [line for path in hours for line in path.read_text().split("\n")[1:]] == expected
    assert len(list(tmp_path.rglob("*.csv"))) == len(downloads) + len(hours)


def test_the_demo_keeps_each_distinct_uploaded_row(demo):
    uploaded = {
        (path.parts[-3], line)
        for path in demo.folder.glob("inbox/phones/*/*/accel/*")
        for line in path.read_text().splitlines()[1:]
    }
    rows = demo.query("""
        select participant_id, timestamp || ',' || uploaded_text from phones.fct_accelerometer
    """)
    assert uploaded
    assert sorted(rows) == sorted(uploaded)


def test_the_demos_phones_meet_where_their_owners_were(demo):
    stays = Stays.concatenate(*map(DEMO_CAMPUS.presence, range(DEMO_CAMPUS.days)))
    people = {phones.participant_id(each): each for each in phones.participants(DEMO_CAMPUS)}

    def room_of(participant, time):
        is_then = (stays.start <= time) & (time < stays.end)
        return stays.room[is_then & (stays.person == people[participant])].item()

    meetings = demo.query("""
        select imei_1, imei_2, epoch_ms(started_at), epoch_ms(ended_at), location
        from proximity.fct_meetings where imei_1 like 'sim%' and duration_minutes between 30 and 60
    """)
    in_one_room = 0
    for one, other, start, end, location in meetings:
        room = room_of(one, start)
        assert room_of(other, start) == room
        if room_of(one, end) == room and DEMO_CAMPUS.places.kind[room] in ("class", "public"):
            assert location == DEMO_CAMPUS.places.kind[room]
            in_one_room += 1
    assert in_one_room > 20
    assert demo.value("select count(*) from proximity.fct_relationships where node_1 like 'sim%'")


def test_the_demo_has_one_quiet_phone(demo):
    status = demo.cli("status")
    assert f"Quiet: {phones.participant_id(phones.participants(DEMO_CAMPUS)[0])}" in status
    assert status.count("Quiet:") == 1

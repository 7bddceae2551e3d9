import shutil

import pytest

from sites import REAL_DATA, needs_real_data

RADIUS = {
    "columns": {
        "username": "Usuario",
        "mac_address": "MAC Cliente",
        "access_point": {"column": "MAC AP", "pattern": "^([^:]+)"},
        "ssid": {"column": "MAC AP", "pattern": ":(.*)"},
        "started_at": 3,
        "ended_at": 4,
    }
}


@needs_real_data
def test_the_mendoza_radius_log_loads_as_it_is(new_site):
    site = new_site(site_timezone="America/Argentina/Mendoza", wifi_layouts={"radius": RADIUS})
    shutil.copy(REAL_DATA / "mendoza/radius_sessions.csv.gz", site.folder / "inbox/wifi")
    assert "23,842 sessions of 64 users" in site.cli("run")
    assert site.value("select count(*) from wifi.dim_access_points") == 21
    assert site.query("select lines_read, lines_loaded from audit.fct_files") == [(29768, 29767)]
    # The first line says 10:06 local time, three hours behind UTC.
    assert (
        site.value("select min(started_at)::varchar from wifi.fct_sessions")
        == "2019-08-28 13:06:00"
    )
    assert site.value("select count(pull_hours_missing) from wifi.dim_days") == 0
    assert site.query("""
        select distinct is_covered = (session_count > overlong_session_count)
        from wifi.fct_occupancy join wifi.dim_days on day = local_date
    """) == [(True,)]
    assert site.value("select count(*) from wifi.fct_contacts") > 0
    assert "0 of 21 resolved" in site.cli("status")


@pytest.mark.xdist_group("demo")
def test_sessions_equal_the_simulators_truth(demo):
    columns = """username, mac_address, access_point, started_at, ended_at, is_open,
        has_clock_fault, has_access_point_conflict"""
    truth = demo.query(
        f"select {columns} from read_parquet(?) order by all",
        [str(demo.folder / "truth/wifi_sessions.parquet")],
    )
    assert demo.query(f"select {columns} from wifi.rpt_sessions order by all") == truth

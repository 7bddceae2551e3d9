"""The example campus, against the simulator's truth and the other feeds' facts."""

import duckdb
import pytest


def total(demo, indicator):
    return demo.value(
        "select sum(value) from usage.fct_indicators where site = ? and indicator = ?",
        ["example-campus", indicator],
    )


@pytest.mark.parametrize(
    ("indicator", "role"), [("package_pages_opened", "page"), ("package_home_visits", "home")]
)
def test_packages_have_the_simulated_visits(demo, indicator, role):
    truth = demo.folder / "truth/web_requests.parquet"
    assert demo.query(f"""
        select subject, hour_started_at, value from usage.fct_indicators
        where site = 'example-campus' and indicator = '{indicator}' order by all
    """) == demo.query(f"""
        select package, date_trunc('hour', requested_at), count(*) from '{truth}'
        where role = '{role}' group by all order by all
    """)


def test_indicators_add_up_to_the_facts(demo):
    sessions = "from wifi.fct_sessions where not is_overlong"
    for indicator, query in {
        "wifi_sessions": f"select count(*) {sessions}",
        "meetings": "select count(*) from proximity.fct_meetings where not is_continuation",
        "phone_rows": "select sum(row_count) from phones.fct_phone_hours",
    }.items():
        assert total(demo, indicator) == demo.value(query) > 0
    rounded_rows = demo.value("select count(*) from usage.fct_indicators where feed = 'wifi'")
    assert total(demo, "wifi_connected_seconds") == pytest.approx(
        demo.value(f"select sum(duration_seconds) {sessions}"), abs=rounded_rows / 2
    )
    assert total(demo, "uptime_minutes") == 12 * (18 * 60 - 4)
    assert demo.value("select count(*) from usage.rpt_busiest_buildings") > 0


def test_indicators_from_devices_leave_only_on_request(demo, tmp_path):
    def feeds(*options):
        demo.cli("export", "indicators", "--out", tmp_path / "out.parquet", *options)
        return {
            feed for (feed,) in duckdb.sql(f"select feed from '{tmp_path}/out.parquet'").fetchall()
        }

    assert feeds() == {"web", "nmon"}
    assert feeds("--include-devices") == {"web", "nmon", "wifi", "proximity", "phones"}
    assert "must end in" in demo.cli("export", "indicators", "--out", tmp_path / "x", exit_code=2)

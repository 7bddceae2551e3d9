"""The package away from its checkout, and plain dbt in a site."""

import subprocess
import sys

import pytest

from pulls import session, text
from sites import CHECKOUT, UV, SiteUnderTest, needs_uv

ANN = text(session("ann", "aa", "LIB-1-a", "03 10:00", "03 11:00"))


@needs_uv
@pytest.mark.parametrize("origin", ["wheel", pytest.param("git", marks=pytest.mark.slow)])
def test_an_installed_package_makes_and_runs_a_site(tmp_path, origin):
    def run(*command):
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert result.returncode == 0, result.stdout + result.stderr

    package = f"git+{CHECKOUT.as_uri()}"
    if origin == "wheel":
        run(UV, "build", "--wheel", "--out-dir", tmp_path, CHECKOUT)
        (package,) = tmp_path.glob("*.whl")
    run(UV, "venv", "--python", sys.executable, "venv")
    run(UV, "pip", "install", "--python", "venv", package)
    installed = sorted((tmp_path / "venv").rglob("copresence/project/**/*"))

    # The folder's name becomes the site's, and has to stay text in paths, SQL and Jinja.
    site = SiteUnderTest(tmp_path / "it's {{ 1 + 1 }} [a]")
    run("venv/bin/copresence", "init", site.folder)
    site.write("inbox/wifi/a.tsv", ANN)
    run("venv/bin/copresence", "run", "--site", site.folder)
    assert site.query("select username from wifi.rpt_sessions") == [("ann",)]
    assert site.value("select site_name from audit.publication") == site.folder.name
    assert sorted((tmp_path / "venv").rglob("copresence/project/**/*")) == installed


def test_plain_dbt_builds_an_empty_site_with_every_unit_test_and_its_own_model(new_site):
    # Unit tests run in users' sites too, so they must not depend on the site's settings.
    site = new_site(
        site_timezone="Asia/Kathmandu",
        overlong_session_hours=2,
        pull_interval_minutes=60,
        max_devices_per_person=1,
        stay_gap_minutes=1,
        contact_minutes=1,
        visit_gap_minutes=1,
        max_transit_minutes=1,
    )
    site.write("models/busy_days.sql", "select day from {{ ref('dim_days') }}")
    site.write("models/in_python.py", "def model(dbt, session):\n    return dbt.ref('dim_days')\n")
    assert "ERROR=0 SKIP=0" in site.dbt("build", "--warn-error")
    site.cli("publish")
    assert site.query("from busy_days") == []
    assert "Put logs in inbox/wifi" in site.cli("status")

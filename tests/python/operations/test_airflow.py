import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from pulls import session, text
from sites import CHECKOUT, UV, needs_uv


@needs_uv
@pytest.mark.slow
def test_the_dag_publishes_and_a_late_run_expires(new_site, tmp_path):
    site = new_site(built=True)
    pull = site.write(
        "inbox/wifi/a.tsv", text(session("ann", "aa", "A-1-a", "03 10:00", "03 11:00"))
    )
    os.utime(pull, (time.time() - 60,) * 2)
    environment = os.environ | {
        "PATH": f"{tmp_path / 'venv/bin'}{os.pathsep}{os.environ['PATH']}",
        "AIRFLOW_HOME": str(tmp_path),
        "AIRFLOW__CORE__DAGS_FOLDER": str(CHECKOUT / "deploy"),
        "AIRFLOW__CORE__LOAD_EXAMPLES": "false",
        "AIRFLOW_VAR_COPRESENCE_SITE": str(site.folder),
        "AIRFLOW_VAR_COPRESENCE_COMMAND": str(Path(sys.executable).with_name("copresence")),
    }

    def run(*command):
        result = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert result.returncode == 0, result.stdout[-6000:] + result.stderr[-6000:]

    def latest_states():
        with closing(sqlite3.connect(tmp_path / "airflow.db")) as airflow:
            return dict(airflow.execute("select task_id, state from task_instance order by id"))

    run(UV, "venv", "--python", sys.executable, "venv")
    run(UV, "pip", "install", "--python", "venv", "apache-airflow>=3.2,<4")
    run("airflow", "db", "migrate")

    run("airflow", "dags", "test", "copresence", "2025-03-03T10:00:00+00:00")
    assert latest_states() == {"run": "skipped", "check": "skipped"}
    assert site.query("select username from wifi.rpt_sessions") == []

    run("airflow", "dags", "test", "copresence")
    assert latest_states() == {"run": "success", "check": "success"}
    assert site.query("select username from wifi.rpt_sessions") == [("ann",)]

"""An Airflow 3 DAG that does what `copresence watch` does. Copy it to your DAGs folder.

It starts copresence as a command, so the two need not share an environment. Airflow Variables:

copresence_site     The site's folder, on the machine that runs the tasks.
copresence_command  The path of the command, if it is not on the PATH.
"""

import subprocess
from datetime import UTC, datetime, timedelta

from airflow.sdk import Variable, dag, task
from airflow.sdk.exceptions import AirflowSkipException

# 30 seconds before the next block.
EXPIRES_AFTER = timedelta(minutes=5, seconds=30)
BUSY = 4


def copresence(*arguments: str) -> subprocess.CompletedProcess[bytes]:
    command = Variable.get("copresence_command", default="copresence")
    return subprocess.run([command, *arguments, f"--site={Variable.get('copresence_site')}"])


@dag(
    dag_id="copresence",
    schedule="*/6 * * * *",
    start_date=datetime(2025, 1, 1, tzinfo=UTC),
    catchup=False,
    max_active_runs=1,
)
def load_and_check() -> None:
    @task
    def run(logical_date: datetime | None = None) -> None:
        now = datetime.now(UTC)
        remaining = ((logical_date or now) + EXPIRES_AFTER - now).total_seconds()
        if remaining <= 0:
            raise AirflowSkipException("This run has expired. The next block has its own.")
        result = copresence("run", f"--wait={remaining:.0f}", "--settle=30", "--batch-mb=2000")
        if result.returncode == BUSY:
            raise AirflowSkipException("The site stayed busy until this run expired.")
        result.check_returncode()

    @task
    def check() -> None:
        copresence("status", "--check").check_returncode()

    run() >> check()


load_and_check()

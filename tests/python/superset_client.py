"""A real Superset on loopback, set up as docs/bi.md says, and a client for it."""

import os
import re
import secrets
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import requests

from sites import CHECKOUT, UV

MANUAL = CHECKOUT / "docs/bi.md"
PASSWORD = secrets.token_hex(8)


def install(folder):
    """COPRESENCE_SUPERSET_ENV names an environment to keep, as making one takes minutes."""
    environment = Path(os.environ.get("COPRESENCE_SUPERSET_ENV", folder)).resolve()
    if not (environment / "bin/superset").exists():
        (packages,) = re.findall(r"bin/pip install (.*)", MANUAL.read_text())
        _run(UV, "venv", "--allow-existing", "--python", sys.executable, environment)
        _run(UV, "pip", "install", "--python", environment, *packages.split())
    return environment


@contextmanager
def running(environment, home):
    home.mkdir()
    (config,) = re.findall(r"```python\n(# superset_config.*?)```", MANUAL.read_text(), re.DOTALL)
    (home / "superset_config.py").write_text(config)
    variables = os.environ | {
        "SUPERSET_HOME": str(home),
        "SUPERSET_CONFIG_PATH": str(home / "superset_config.py"),
        "SUPERSET_SECRET_KEY": secrets.token_hex(32),
    }
    admin = "--username admin --firstname Site --lastname Admin --email admin@example.org"
    for command in ("db upgrade", f"fab create-admin {admin} --password {PASSWORD}", "init"):
        _run(environment / "bin/superset", *command.split(), env=variables)

    # Requests wait on this socket until the server is ready.
    with socket.create_server(("127.0.0.1", 0)) as listener, (home / "log").open("w") as log:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        options = f"--bind fd://{listener.fileno()} --threads 4 --timeout 300"
        server = subprocess.Popen(
            [environment / "bin/gunicorn", *options.split(), "superset.app:create_app()"],
            env=variables,
            cwd=home,
            pass_fds=[listener.fileno()],
            stdout=log,
            stderr=log,
        )
    try:
        yield Superset(url)
    finally:
        server.terminate()
        server.wait()


def _run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout[-3000:] + result.stderr[-3000:]


class Superset:
    def __init__(self, url, password=PASSWORD):
        self.url = url
        self.session = requests.Session()
        self.session.trust_env = False
        form = self.session.get(f"{url}/login/", timeout=300).text
        token = re.search(r'name="csrf_token"[^>]*value="([^"]+)"', form)[1]
        self.session.headers["X-CSRFToken"] = token
        self.session.post(f"{url}/login/", {"username": "admin", "password": password})

    def api(self, method, path, **options):
        response = self.session.request(method, f"{self.url}/api/v1/{path}", **options)
        assert response.ok, response.text
        return response.json()

    def import_dashboard(self, path):
        files = {"formData": (path.name, path.read_bytes())}
        self.api("POST", "dashboard/import/", files=files, data={"overwrite": "true"})

    def sql(self, query):
        """The first three rows, through SQL Lab."""
        (database,) = self.api("GET", "database/")["ids"]
        body = {"database_id": database, "sql": query, "runAsync": False, "queryLimit": 3}
        return self.api("POST", "sqllab/execute/", json=body)["data"]

    def cookies(self):
        return [{"name": c.name, "value": c.value, "url": self.url} for c in self.session.cookies]

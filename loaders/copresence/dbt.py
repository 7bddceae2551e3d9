"""Start dbt in a site, show its progress, and explain what failed."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

import duckdb

from copresence.database import connect
from copresence.errors import ExitCode, UserError
from copresence.site import Site
from copresence.sql import literal

_OFFENDERS_SHOWN = 5


Process = subprocess.Popen[str]
_standing_by: list[Process] = []


@dataclass
class Outcome:
    steps: int = 0
    models: set[str] = field(default_factory=set)  # Views aside.
    tests: int = 0
    errors: list[str] = field(default_factory=list)
    failed_tests: list[dict[str, Any]] = field(default_factory=list)


@contextmanager
def head_start(site: Site) -> Iterator[Callable[[], None]]:
    """Gives a function that lets the next dbt import itself while this process does other work."""

    def start() -> None:
        if not _standing_by:
            _standing_by.append(_start(site))

    try:
        yield start
    finally:
        while _standing_by:
            with _standing_by.pop() as unused:
                unused.kill()


def _start(site: Site) -> Process:
    """A child process, because dbt keeps the database open for as long as its process lives."""
    environment = {
        "DBT_LOG_LEVEL_FILE": "info",
        "DBT_LOG_FORMAT_FILE": "text",
        "DBT_WRITE_JSON": "false",
        **os.environ,
        "DO_NOT_TRACK": "1",
        "COPRESENCE_IS_CHILD": "1",
    }
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "copresence.dbt_main"],
        cwd=site.folder,
        env=environment,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )


def run_dbt(
    site: Site, arguments: Sequence[str], *, routine: bool = False, target: str = "duckdb"
) -> Outcome:
    """In a routine run, tests look only at the periods built since the last publication."""
    from tqdm import tqdm

    command = [
        *arguments,
        *("--project-dir", str(site.folder), "--profiles-dir", str(site.folder)),
        *("--log-format", "json", "--log-level", "info", "--no-use-colors"),
        # Any other site may have renamed its only output.
        *(("--target", target) if site.settings["trino_storage"] else ()),
    ]
    outcome, stray_output = Outcome(), []
    with (
        tqdm(desc=f"dbt {arguments[0]}", unit=" steps", leave=False, disable=None) as bar,
        _standing_by.pop() if _standing_by else _start(site) as process,
    ):
        try:
            _instruct(process, command, routine=routine)
            for line in process.stdout or ():
                if line.startswith('{"data"'):
                    _follow(json.loads(line), outcome, bar)
                elif line.strip():
                    stray_output.append(line.strip())
            process.wait()
        except BaseException:
            process.terminate()
            raise
    if process.returncode:
        causes = [*outcome.errors, *(_offenders(site, test) for test in outcome.failed_tests)]
        ending = stray_output[-1:] or [f"dbt ended with code {process.returncode}."]
        # Settings are refused while dbt parses, and seeds by name.
        is_a_setup_fault = not outcome.steps or any("seeds/" in cause for cause in outcome.errors)
        raise UserError(
            "\n".join([*dict.fromkeys(causes or ending), "Nothing was published."]),
            ExitCode.CANNOT_START if is_a_setup_fault else ExitCode.BUILD_FAILED,
        )
    return outcome


def _instruct(process: Process, command: list[str], *, routine: bool) -> None:
    assert process.stdin
    with suppress(BrokenPipeError):  # It could not start, and its output says why.
        os.write(process.stdin.fileno(), json.dumps([command, routine]).encode() + b"\n")


def _follow(event: dict[str, Any], outcome: Outcome, bar: Any) -> None:
    name, data = event["info"]["name"], event["data"]
    node = data.get("node_info", {})
    if name == "LogStartLine":
        outcome.steps += 1
        bar.total = data.get("total")
        bar.set_postfix_str(node.get("node_name", "")[:40], refresh=False)
        bar.update()
    elif name == "LogModelResult" and node.get("node_status") == "success":
        if node.get("materialized") != "view":
            outcome.models.add(node["node_name"])
    elif name == "LogTestResult":
        outcome.tests += 1
        if data["status"] == "fail":
            outcome.failed_tests.append({"name": data["name"], "rows": data["num_failures"]})
    elif name == "SQLCompiledPath":
        for test in outcome.failed_tests:
            if test["name"] == node.get("node_name"):
                test["path"] = data["path"]
    elif name in ("MainEncounteredError", "RunResultError"):
        message = data.get("exc") or data["msg"]
        if not message.startswith("Got "):  # A failed test, which is explained with its rows.
            outcome.errors.append(_without_call_stack(message))


def _without_call_stack(message: str) -> str:
    lines = [line.strip() for line in message.splitlines()]
    return "\n".join(line for line in lines if line and not line.startswith("> "))


def _offenders(site: Site, test: dict[str, Any]) -> str:
    heading = f"The test {test['name']} failed on {test['rows']:,} row(s)"
    if "path" not in test:
        return heading + "."
    with connect(site.warehouse, read_only=True) as connection:
        try:
            connection.execute(f"attach {literal(site.internal)} as internal (read_only)")
            rows = connection.sql((site.folder / test["path"]).read_text()).limit(_OFFENDERS_SHOWN)
            table = "\n".join(
                "  " + ", ".join(f"{n}={v}" for n, v in zip(rows.columns, row, strict=True))
                for row in rows.fetchall()
            )
        except duckdb.Error:
            return f"{heading}; its query is in {test['path']}."
    return f"{heading}, such as:\n{table}\nIts query is in {test['path']}."

"""A real Trino cluster on loopback, with the two catalogs that a site needs."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import requests
import trino

# `make test-trino` installs conda-forge's trino-server here.
PREFIX = Path(os.environ.get("COPRESENCE_TRINO_PREFIX", Path(__file__).parents[1] / ".trino"))
SERVER = PREFIX / "opt/trino-server"
_JVM = ["-server", "-Djdk.attach.allowAttachSelf=true", "-Dfile.encoding=UTF-8", "-Xss4M"]
_JVM += ["-Xmx5G", "-XX:ReservedCodeCacheSize=512M"]
# Tests run thousands of tiny queries, on which optimising only spends time.
_FOR_TINY_QUERIES = {
    "jvm": ["-XX:TieredStopAtLevel=1", "-XX:+UseParallelGC"],
    "config": {
        "optimizer.join-reordering-strategy": "ELIMINATE_CROSS_JOINS",
        "enable-dynamic-filtering": "false",
        "task.concurrency": 1,
    },
    "iceberg": {
        "iceberg.table-statistics-enabled": "false",
        "iceberg.extended-statistics.enabled": "false",
    },
}


@dataclass
class Cluster:
    port: int
    folder: Path

    def environment(self, catalog):
        """What the profile reads."""
        return {"TRINO_HOST": "127.0.0.1", "TRINO_PORT": str(self.port), "TRINO_CATALOG": catalog}

    def query(self, sql):
        with trino.dbapi.connect("127.0.0.1", self.port, user="test", timezone="UTC") as connection:
            return [tuple(row) for row in connection.cursor().execute(sql).fetchall()]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@contextmanager
def running_cluster(folder, catalogs, *, workers, is_tiny=True, warehouse_url=None, storage=None):
    """With no workers, the coordinator does the work. Each catalog comes with its `_raw` twin."""
    cluster = Cluster(free_port(), folder)
    tuning = _FOR_TINY_QUERIES if is_tiny else {"jvm": [], "config": {}, "iceberg": {}}
    with ExitStack() as stack:
        nodes = []
        for number in range(workers + 1):
            etc = _configure(cluster, number, workers, tuning)
            for name in catalogs:
                url = warehouse_url or (folder / "metastore").as_uri()
                _add_catalogs(etc, name, url, tuning["iceberg"], storage or {})
            nodes.append(stack.enter_context(_running_node(etc)))
        _wait_until_ready(cluster, nodes, catalogs[0])
        yield cluster


def _configure(cluster, number, workers, tuning):
    etc = cluster.folder / f"node{number}/etc"
    shutil.rmtree(etc.parent, ignore_errors=True)
    (etc / "catalog").mkdir(parents=True)
    (etc / "jvm.config").write_text("\n".join([*_JVM, *tuning["jvm"]]))
    node = {
        "node.environment": "test",
        "node.id": f"node{number}",
        "node.bind-ip": "127.0.0.1",
        "node.internal-address": "127.0.0.1",
        "node.data-dir": etc.parent / "data",
        "plugin.dir": SERVER / "plugin",
    }
    config = {
        "coordinator": str(not number).lower(),
        "http-server.http.port": free_port() if number else cluster.port,
        "http-server.log.enabled": "false",
        "discovery.uri": f"http://127.0.0.1:{cluster.port}",
    }
    if not number:
        config["node-scheduler.include-coordinator"] = str(not workers).lower()
        config["query.min-expire-age"] = "20s"
    _write(etc / "node.properties", node)
    _write(etc / "config.properties", config | tuning["config"])
    return etc


def _add_catalogs(etc, name, url, tuning, storage):
    iceberg = {
        "connector.name": "iceberg",
        "iceberg.catalog.type": "TESTING_FILE_METASTORE",
        "hive.metastore.catalog.dir": f"{url}/{name}",
    }
    hive = {
        "connector.name": "hive",
        "hive.metastore": "file",
        "hive.metastore.catalog.dir": f"{url}/{name}_raw",
        "hive.security": "allow-all",
        "hive.timestamp-precision": "MICROSECONDS",
    }
    _write(etc / f"catalog/{name}.properties", iceberg | tuning | storage)
    _write(etc / f"catalog/{name}_raw.properties", hive | storage)


def _write(path, properties):
    path.write_text("".join(f"{name}={value}\n" for name, value in properties.items()))


@contextmanager
def _running_node(etc):
    environment = {**os.environ, "PATH": f"{PREFIX / 'bin'}{os.pathsep}{os.environ['PATH']}"}
    command = ["python3", SERVER / "bin/launcher.py", "run", "--etc-dir", etc]
    with (
        (etc.parent / "log").open("w") as log,
        subprocess.Popen(command, env=environment, stdout=log, stderr=log) as process,
    ):
        try:
            yield process
        finally:
            process.kill()


def _wait_until_ready(cluster, nodes, catalog):
    active = "select count(*) from system.runtime.nodes where state = 'active'"
    for _ in range(600):
        if any(node.poll() is not None for node in nodes):
            break
        with suppress(trino.exceptions.Error, requests.ConnectionError):
            if cluster.query(active) == [(len(nodes),)]:
                # A node announces its catalogs some seconds after itself, and only then gets work.
                cluster.query(f"create schema if not exists {catalog}.probe")
                cluster.query(f"create or replace table {catalog}.probe.probe as select 1 as one")
                cluster.query(f"select * from {catalog}.probe.probe")
                cluster.query(f"drop schema {catalog}.probe cascade")
                return
        time.sleep(0.5)
    raise RuntimeError(f"Trino did not start. See {cluster.folder}/node*/log.")

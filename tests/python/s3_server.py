"""A real S3 server on loopback."""

import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress

import pytest

KEY, SECRET = "made-up-key-id", "made-up-secret"


@contextmanager
def running_s3(tmp_path):
    """Starts SeaweedFS on loopback. A client with this environment can reach nothing else."""
    if not (weed := shutil.which("weed")):
        if not shutil.which("micromamba"):
            pytest.skip("neither SeaweedFS nor micromamba, which installs it, is on the PATH")
        install = ["micromamba", "create", "-qy", "-p", tmp_path / "conda", "-c", "conda-forge"]
        subprocess.run([*install, "seaweedfs"], check=True)
        weed = tmp_path / "conda/bin/weed"
    options = [f"{s}.port{p}" for s in ("master", "volume", "filer", "s3") for p in ("", ".grpc")]
    with ExitStack() as held:
        ports = {
            option: held.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1]
            for option in options
        }
    credentials = [{"accessKey": KEY, "secretKey": SECRET}]
    identity = {"name": "test", "credentials": credentials, "actions": ["Admin"]}
    (tmp_path / "s3.json").write_text(json.dumps({"identities": [identity]}))
    environment = {k: v for k, v in os.environ.items() if not k.upper().startswith("AWS_")} | {
        "AWS_ENDPOINT_URL": f"http://127.0.0.1:{ports['s3.port']}",
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_CONFIG_FILE": os.devnull,
        "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
        "no_proxy": "127.0.0.1",
    }
    server = subprocess.Popen(
        [
            *(weed, "server", f"-dir={tmp_path}", "-ip=127.0.0.1", "-ip.bind=127.0.0.1"),
            *("-master.telemetry=false", "-master.volumeSizeLimitMB=64", "-volume.max=32"),
            *("-s3", "-s3.config=s3.json", "-s3.ip.bind=127.0.0.1", "-s3.port.iceberg=0"),
            *(f"-{option}={port}" for option, port in ports.items()),
        ],
        cwd=tmp_path,
        env=environment,
        stderr=subprocess.DEVNULL,
    )
    try:
        while server.poll() is None:
            with suppress(OSError), socket.create_connection(("127.0.0.1", ports["s3.port"])):
                break
            time.sleep(0.2)
        assert server.poll() is None
        yield environment | {"AWS_ACCESS_KEY_ID": KEY, "AWS_SECRET_ACCESS_KEY": SECRET}
    finally:
        server.kill()
        server.wait()

"""Raw data and Iceberg tables in a real S3 server on loopback."""

import os

import fsspec
import pytest

from s3_server import KEY, SECRET, running_s3
from trino_twins import Twins

pytestmark = pytest.mark.trino


def test_every_mart_is_the_same_in_a_bucket(start_cluster, tmp_path, monkeypatch):
    (tmp_path / "s3").mkdir()
    with running_s3(tmp_path / "s3") as environment:
        for name in os.environ.keys() - environment.keys():
            monkeypatch.delenv(name)
        for name, value in environment.items():
            monkeypatch.setenv(name, value)
        fsspec.filesystem("s3", endpoint_url=environment["AWS_ENDPOINT_URL"]).mkdir("study")
        storage = {
            "hive.s3.endpoint": environment["AWS_ENDPOINT_URL"],
            "hive.s3.region": "us-east-1",
            "hive.s3.path-style-access": "true",
            "hive.s3.ssl.enabled": "false",
            "hive.s3.aws-access-key": KEY,
            "hive.s3.aws-secret-key": SECRET,
        }
        cluster = start_cluster(workers=0, warehouse_url="s3://study/tables", storage=storage)
        twins = Twins(tmp_path, cluster, "campus", "s3://study/landed")
        twins.run_and_compare("--target", "trino")
        assert "Wi-Fi" in twins.trino.cli("status")

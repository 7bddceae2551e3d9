from contextlib import ExitStack

import pytest
from benchmarks.trino_cluster import running_cluster


@pytest.fixture(scope="module")
def start_cluster(tmp_path_factory):
    """start_cluster(**options) starts one for the module, and points dbt's profile at it."""
    with ExitStack() as stack:

        def start(**options):
            folder = tmp_path_factory.mktemp("cluster")
            cluster = stack.enter_context(running_cluster(folder, ["campus"], **options))
            patch = stack.enter_context(pytest.MonkeyPatch.context())
            for name, value in cluster.environment("campus").items():
                patch.setenv(name, value)
            return cluster

        yield start

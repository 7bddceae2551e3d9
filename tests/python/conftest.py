import json
import os
import shutil
from hashlib import sha256
from itertools import count

import pytest
from filelock import FileLock

from sites import SiteUnderTest, copresence


@pytest.fixture(scope="session")
def build_once(tmp_path_factory):
    """build_once(name, build) calls build(folder) in one worker only, and gives all the folder."""
    root = tmp_path_factory.getbasetemp()
    root = root.parent if "PYTEST_XDIST_WORKER" in os.environ else root

    def once(name, build):
        folder, done = root / name, root / f"{name}.done"
        with FileLock(root / f"{name}.lock"):
            if not done.exists():
                shutil.rmtree(folder, ignore_errors=True)
                build(folder)
                done.touch()
        return folder

    return once


@pytest.fixture(scope="session")
def new_site(tmp_path_factory, build_once):
    """new_site(**settings) makes an empty site.

    With built=True it is a copy of one that has already run, shared by all tests with the same
    settings, so its first run is a routine one and several times quicker.
    """
    numbers = count()

    def make(*, built=False, **settings):
        assignments = [
            f"--set={name}={value if isinstance(value, str) else json.dumps(value)}"
            for name, value in {"site_name": "test", **settings}.items()
        ]

        def create(folder):
            copresence("init", folder, *assignments)
            if built:
                SiteUnderTest(folder).cli("run")

        folder = tmp_path_factory.mktemp(f"site{next(numbers)}") / "site"
        if built:
            name = "empty-" + sha256(repr(sorted(assignments)).encode()).hexdigest()[:12]
            shutil.copytree(build_once(name, create), folder, symlinks=True)
        else:
            create(folder)
        return SiteUnderTest(folder)

    return make


@pytest.fixture(scope="session")
def demo(build_once):
    """A small example campus with every feed, after one run. Tests must not change it."""

    def create(folder):
        output = copresence("demo", folder, "--people", 120, "--days", 12)
        (folder / ".copresence/demo-output").write_text(output)

    return SiteUnderTest(build_once("demo", create))

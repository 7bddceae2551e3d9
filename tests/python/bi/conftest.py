import json
import shutil

import pytest

from sites import SiteUnderTest

OWN_MODEL = """
models:
  - name: busy_days
    description: "One row per day. </script><script>document.title = 'broken'</script>"
"""


@pytest.fixture(scope="session")
def documented(demo, build_once):
    """A copy of the demo, with a model of its own, after `copresence docs --out docs.html`."""

    def create(folder):
        # Without target/, dbt parses every file, and so meets every warning.
        ignored = shutil.ignore_patterns("target")
        shutil.copytree(demo.folder, folder, symlinks=True, ignore=ignored)
        site = SiteUnderTest(folder)
        site.write("models/busy_days.sql", "select day from {{ ref('dim_days') }}")
        site.write("models/busy_days.yml", OWN_MODEL)
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("DBT_WARN_ERROR", "true")
            patch.setenv("DBT_ENV_CUSTOM_ENV_TOKEN", "a-private-token")
            site.cli("docs", "--out", folder / "docs.html")

    return SiteUnderTest(build_once("documented", create))


@pytest.fixture(scope="session")
def manifest(documented):
    return json.loads((documented.folder / "target/manifest.json").read_bytes())

import shutil

import duckdb
import pytest

from sites import SiteUnderTest


class PublishedCopy(SiteUnderTest):
    def republish(self, sql):
        """Replace the published file in one step, as a run does, with one that `sql` changed."""
        published, draft = self.folder / "published.duckdb", self.folder / "draft.duckdb"
        shutil.copyfile(published, draft)
        with duckdb.connect(draft) as connection:
            connection.execute(sql)
        draft.replace(published)


@pytest.fixture
def campus(demo, tmp_path):
    """Of the demo, only the two files that the explorer may read."""
    folder = tmp_path / "o'clock campus"
    folder.mkdir()
    for name in ("published.duckdb", "dbt_project.yml"):
        shutil.copyfile(demo.folder / name, folder / name)
    return PublishedCopy(folder)

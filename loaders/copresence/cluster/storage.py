"""The folder or bucket that the site and all nodes of the cluster share."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from copresence.errors import UserError
from copresence.ingest.remote import explained, is_url, store_for
from copresence.site import Site

_OWNER = "site"
# Hive passes over a file whose name begins like this.
_DRAFT = "_draft"


class Storage:
    def __init__(self, site: Site) -> None:
        location = str(site.settings["trino_storage"] or "").rstrip("/")
        if not location or (is_url(location) and not location.startswith("s3://")):
            raise UserError(
                "The Trino target needs the setting trino_storage: a folder that all nodes of the "
                "cluster see, or s3://BUCKET/PREFIX. Set it under vars in dbt_project.yml."
            )
        self._folder = None if is_url(location) else (site.folder / location).resolve()
        self.url = f"file://{self._folder}" if self._folder else location
        self._store = store_for(self.url)

    def claim(self, owner: str) -> None:
        """Landing deletes the files that it does not know, so the place must be this site's own."""
        marker = f"{self.url}/{_OWNER}"
        with self._writing():
            if not self._store.exists(marker):
                if self._store.find(self.url):
                    raise UserError(
                        f"{self.url} holds other files. Make trino_storage a new place."
                    )
                if self._folder:
                    self._folder.mkdir(parents=True, exist_ok=True)
                self._store.pipe_file(marker, owner.encode())
            elif self._store.cat_file(marker).decode() not in (owner, ""):
                raise UserError(f"{self.url} holds another site's data. Change trino_storage.")

    def files(self, folder: str) -> set[str]:
        with self._writing():
            return {path.rpartition("/")[2] for path in self._store.find(f"{self.url}/{folder}")}

    def put(self, file: Path, folder: str, name: str) -> None:
        """Moves the file there. It appears whole or not at all."""
        with self._writing():
            if self._folder:
                (self._folder / folder).mkdir(parents=True, exist_ok=True)
                draft = shutil.copyfile(file, self._folder / folder / _DRAFT)
                with draft.open("rb") as written:
                    os.fsync(written.fileno())
                draft.replace(draft.with_name(name))
            else:
                self._store.put_file(str(file), f"{self.url}/{folder}/{name}")
        file.unlink()

    def remove(self, folder: str, names: set[str]) -> None:
        with self._writing():
            for name in names:
                with suppress(FileNotFoundError):  # `put` has reused a draft that was left.
                    self._store.rm_file(f"{self.url}/{folder}/{name}")

    @contextmanager
    def _writing(self) -> Iterator[None]:
        """What is made in a folder is as open as its owner made that, so that Trino can read it."""
        mode = self._folder.stat().st_mode if self._folder and self._folder.exists() else 0o700
        umask = os.umask(~(mode | 0o700) & 0o077)
        try:
            with explained(self.url, passing=(UserError,), verb="used"):
                yield
        finally:
            os.umask(umask)

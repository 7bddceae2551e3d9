"""Make a site's folder, and keep it pointing at the installed models."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from copresence.errors import UserError
from copresence.project import PROJECT_DIR, blank_seeds
from copresence.settings import verbatim
from copresence.site import Site

_TEMPLATES = Path(__file__).parent / "site_template"


def create_site(folder: Path, settings: Mapping[str, Any]) -> Site:
    from ruamel.yaml import YAML

    from copresence.feeds import FEED_NAMES

    site = Site(folder)
    if site.project_file.exists():
        raise UserError(f"{site.folder} is already a site. Change its settings in dbt_project.yml.")
    if site.folder.exists() and any(
        path.name not in ("inbox", "seeds") and not path.name.startswith(".")
        for path in site.folder.iterdir()
    ):
        raise UserError(f"{site.folder} holds other files. Name a new or empty folder.")
    site.folder.mkdir(parents=True, exist_ok=True)
    site.folder.chmod(0o700)
    for path in ("models", "seeds", *(f"inbox/{feed}" for feed in FEED_NAMES)):
        (site.folder / path).mkdir(parents=True, exist_ok=True)
    shutil.copyfile(PROJECT_DIR / "profiles.yml", site.folder / "profiles.yml")
    shutil.copyfile(_TEMPLATES / "packages.yml", site.folder / "packages.yml")
    shutil.copyfile(_TEMPLATES / "gitignore", site.folder / ".gitignore")
    follow_installed_package(site)

    # The round trip keeps the comment that explains each setting.
    yaml = YAML()
    project = yaml.load(_TEMPLATES / "dbt_project.yml")
    project["vars"] = yaml.load(PROJECT_DIR / "dbt_project.yml")["vars"]
    project["vars"].update({"site_name": verbatim(site.folder.name), **settings})
    yaml.dump(project, site.project_file)
    return site


def follow_installed_package(site: Site) -> None:
    """Link the installed models in, and add the seeds that an upgrade has introduced."""
    if site.is_checkout:
        return
    _link(site.state / "project", PROJECT_DIR)
    _link(site.folder / "dbt_packages/copresence", Path("../.copresence/project"))
    site.seeds.mkdir(exist_ok=True)
    for name, content in blank_seeds().items():
        if not (site.seeds / name).exists():
            draft = site.state / "seed"  # Half a seed would stop every later run.
            draft.write_bytes(content)
            shutil.move(draft, site.seeds / name)


def _link(link: Path, target: Path) -> None:
    if link.is_symlink():
        if link.readlink() == target:
            return
        link.unlink()
    elif link.is_dir():  # A backup tool replaced the link with a copy.
        shutil.rmtree(link)
    link.parent.mkdir(exist_ok=True)
    link.symlink_to(target)

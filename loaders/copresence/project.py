"""The dbt project that ships with the package."""

from functools import cache
from pathlib import Path
from typing import Any

import yaml

_PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries the project inside the package; in a checkout it is the repository itself.
PROJECT_DIR = (
    _PACKAGE_DIR / "project" if (_PACKAGE_DIR / "project").is_dir() else _PACKAGE_DIR.parents[1]
)


def read_yaml(path: Path) -> Any:
    return yaml.load(path.read_bytes(), Loader=getattr(yaml, "CSafeLoader", yaml.SafeLoader))


@cache
def default_settings() -> dict[str, Any]:
    return dict(read_yaml(PROJECT_DIR / "dbt_project.yml")["vars"])


@cache
def _raw_sources() -> dict[str, Any]:
    """The dbt sources are the only definition of the raw tables."""
    return {
        table["name"]: table
        for path in sorted(PROJECT_DIR.glob("models/staging/*/_sources.yml"))
        for source in read_yaml(path)["sources"]
        if source.get("schema") == "raw"
        for table in source["tables"]
    }


@cache
def raw_tables() -> dict[str, dict[str, str]]:
    """Columns and types of each raw table."""
    return {
        name: {column["name"]: column["data_type"] for column in table["columns"]}
        for name, table in _raw_sources().items()
    }


def format_version() -> int:
    return int(_raw_sources()["storage"]["config"]["meta"]["format_version"])


def blank_seeds() -> dict[str, bytes]:
    """Each seed file as a new site gets it: rules at their defaults, site descriptions empty."""
    files = {path.name: path.read_bytes() for path in (PROJECT_DIR / "seeds/blank").iterdir()}
    for path in sorted(PROJECT_DIR.glob("seeds/properties/*.yml")):
        for seed in read_yaml(path)["seeds"]:
            name, meta = f"{seed['name']}.csv", seed["config"]["meta"]
            if meta.get("describes_site"):
                columns = [column["name"] for column in seed["columns"]]
                header = [column for column in columns if column != meta.get("other_columns_as")]
                files[name] = ",".join(header).encode() + b"\n"
            else:
                files[name] = (PROJECT_DIR / "seeds" / name).read_bytes()
    return files

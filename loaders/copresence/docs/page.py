"""Make dbt's docs site into one page that holds no data, no local path and no network call."""

import json
import re
from typing import Any

from copresence.dbt import run_dbt
from copresence.project import PROJECT_DIR
from copresence.scaffold import follow_installed_package
from copresence.site import Site

# The page carries its own scripts, styles and fonts, so the browser may refuse all else.
_POLICY = (
    "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; style-src 'unsafe-inline'; "
    "img-src data:; font-src data:; base-uri 'none'; form-action 'none'"
)
# dbt cuts each column's description to a few words; the style lets it wrap.
_HEAD = f"""<meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<link rel="icon" href="data:,">
<style>column-details td[style*="ellipsis"] {{ white-space: normal !important; width: 50% }}</style>
"""
_SLOT = re.compile(r'"(MANIFEST|CATALOG)\.JSON INLINE DATA"')
_BROKEN_ICON = re.compile(r'<link rel="shortcut icon"[^>]*>')


def docs_page(site: Site) -> bytes:
    target = site.folder / "target"
    written = ["--write-json", "--target-path", str(target)]
    with site.lock():
        follow_installed_package(site)
        # Nothing is compiled, because compiling runs queries and puts their results into the SQL.
        run_dbt(site, ["parse", *written])
        unbuilt = [] if site.warehouse.exists() else ["--empty-catalog"]
        run_dbt(site, ["docs", "generate", "--no-compile", *unbuilt, *written])
        shell = (target / "index.html").read_text(encoding="utf-8")
        manifest, catalog = (
            json.loads((target / name).read_bytes()) for name in ("manifest.json", "catalog.json")
        )
    _tidy_manifest(manifest)
    artifacts = {"MANIFEST": manifest, "CATALOG": catalog | {"metadata": {}}}
    shell = _BROKEN_ICON.sub("", shell, count=1).replace("<head>", f"<head>{_HEAD}", 1)
    return _SLOT.sub(lambda slot: _inline(artifacts[slot[1]], site), shell).encode()


def _tidy_manifest(manifest: dict[str, Any]) -> None:
    # The rest has the user's id, environment variables, and the switch for dbt's tracker.
    manifest["metadata"] = {
        key: manifest["metadata"][key] for key in ("adapter_type", "dbt_version", "project_name")
    }
    manifest["disabled"] = {}
    # Of several overviews the page shows the last, which must be the site's own if it has one.
    own = f"doc.{manifest['metadata']['project_name']}.__overview__"
    if own in manifest["docs"]:
        manifest["docs"][own] = manifest["docs"].pop(own)
    for node in (*manifest["nodes"].values(), *manifest["sources"].values()):
        for column in node["columns"].values():
            if column["data_type"]:  # Otherwise a table shows no types until it is built.
                column["type"] = column["data_type"]


def _inline(artifact: dict[str, Any], site: Site) -> str:
    text = json.dumps(artifact, separators=(",", ":"))
    for folder in (site.folder, PROJECT_DIR):
        path = re.escape(json.dumps(str(folder))[1:-1])
        text = re.sub(rf"""(?<=["'\s]){path}(?=["'/\\])""", ".", text)
    # A description that holds </script> must not end the page's script.
    return text.replace("<", "\\u003c")
